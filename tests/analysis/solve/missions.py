"""Small missions to solve, and an audit of a witness that shares no code with the solver."""

from openrts import Game, load_scenario
from openrts.analysis.solve import solve
from openrts.formats.playfile import read_play
from openrts.sim.play.game import view_of
from openrts.sim.play.view import SEEN
from tests.builders import write_map
from tests.sim.arena import logic, rows, trigger
from tools.pack_terrain import playfield, terrain_sections

SIZE = (30, 30)  # its middle is 30,30
WIN, LOSE = "1,1,0,0,0,0,0,0,A", "1,2,0,0,0,0,0,0,A"
WATER, WALL, LOW_BRIDGE, FALLEN_LOW_BRIDGE, TIBERIUM = 333, 2, 74, 100, 102

# Laid over the stand-in rules.
RULES = """
[MMCH]
Primary=GUN
[BGGY]
Primary=GUN
[E2]
Primary=RIFLE
[HVR]
Primary=GUN
Owner=GDI
TechLevel=1
Cost=900
[GUN]
Damage=60
ROF=20
Range=4
Warhead=SHELL
[RIFLE]
Damage=30
ROF=20
Range=3
Warhead=BULLET
[SHELL]
Wall=yes
[NATECH]
Capturable=yes
[ENGINEER]
Owner=GDI
TechLevel=1
Cost=500
[GAPOWR]
Owner=GDI
TechLevel=1
Cost=300
[GAPILE]
Owner=gdi
TechLevel=1
Cost=300
Prerequisite=GAPOWR
[GAWEAP]
Owner=GDI
TechLevel=1
Cost=2000
Prerequisite=GAPILE
[GATECH]
Owner=GDI
TechLevel=99
[GACNST]
Owner=GDI
[PROC]
Owner=GDI
TechLevel=1
Cost=1000
Prerequisite=GAPOWR
DockUnload=yes
Storage=80
FreeUnit=HARV
[HARV]
Dock=PROC
Storage=28
[Tiberiums]
0=Green
[Green]
Image=1
Value=50
"""

RICH_FIELD = terrain_sections(*SIZE, overlay={(x, y): (TIBERIUM, 11) for x in range(24, 30) for y in range(37, 42)})


def river(overlay=None):
    """Water from x = 28 to 36, too wide to shoot across."""
    return terrain_sections(*SIZE, {(x, y): (WATER, 0, 0) for x, y in playfield(*SIZE) if 28 <= x <= 36}, overlay)


def bridge(*, fallen):
    return {(x, 30): (FALLEN_LOW_BRIDGE if fallen and x == 32 else LOW_BRIDGE, 0) for x in range(28, 37)}


def wall():
    return terrain_sections(*SIZE, overlay={(x, y): (WALL, 0) for x, y in playfield(*SIZE) if x == 32})


def tagged(name, *cells):
    return "".join(f"{x + 1000 * y}={name}-tag\n" for x, y in cells)


def mission(folder, events, *more, units=(), infantry=(), structures=(), cells="", text="", credits=0, persistence=0):
    """The trigger `goal`, whose tag is `goal-tag`, wins."""
    objects = rows("Units", units) + rows("Infantry", infantry) + rows("Structures", structures)
    triggers = logic(trigger("goal", events, WIN, persistence), *more)
    house = f"[GDI]\nCredits={credits // 100}\nTechLevel=5\n"
    return write_map(folder, f"{objects}{triggers}[CellTags]\n{cells}{house}{text}{RULES}", size=SIZE)


def team(name, house, members, steps, tag="None"):
    return (
        f"[TeamTypes]\n0={name}\n[{name}]\nHouse={house}\nTaskForce=force\nScript=script\nTag={tag}\nMax=1\n"
        f"[TaskForces]\n0=force\n[force]\n0={members}\n[ScriptTypes]\n0=script\n{rows('script', steps)}"
    )


def witnessed(path, folder=None, **options):
    """Return the orders of a map's witness."""
    return solved(path, folder, **options)[0]


def replayed(path, **options):
    """Return the trace of a map's witness."""
    return solved(path, None, **options)[1]


def solved(path, folder, **options):
    """Solve a map, and audit the play file as it is replayed."""
    answer = solve(path, **options)
    assert answer.verdict == "witnessed", answer.reasons
    answer.write(file := (folder or path.parent) / "witness.play.toml")
    play = read_play(file)
    scenario = load_scenario(play.map, game=play.game, rules=play.rules, engine=play.engine)
    game, trace, orders = Game.from_play(scenario, play), [], {each.line: each for each in play.orders}
    game.subscribe(trace.append)
    game.subscribe(lambda record: audit(view_of(game), orders[record["line"]]), "order")
    game.step(play.frames)
    goal = options.get("goal", "win")
    fired = {record["trigger"] for record in trace if record.kind == "fired"}
    assert game.outcome == goal or scenario.trigger(goal).id in fired
    assert sum(record.kind == "order" for record in trace) == len(play.orders)
    assert len(answer.assumptions) == verbs(play.orders).count("destroy")
    assert answer.kind == ("assumed" if answer.assumptions else "played")
    assert not (options.get("strict") and answer.assumptions)
    return play.orders, trace


def audit(world, order):
    """Check that a person could give the order at this moment."""
    assert order.do not in ("set", "clear", "cloak", "uncloak", "build", "credits", "damage", "protect")
    assert not world.input_locked
    assert "#" not in repr(order)
    actor = order.by if order.do == "destroy" else order.who
    owners = {each.house for each in world.select(actor)} if actor else {world.houses[order.house]}
    assert owners
    assert all(each is world.player or each.definition.player_control for each in owners)
    for target in world.select(order.target) if order.target else ():
        is_detected = any(each.is_within(each.senses + 512, target) for house in owners for each in house.troops())
        assert target.house in owners or world.ground.has_mark(target.node, SEEN)
        assert target.house in owners or is_detected or not target.is_cloaked(world.frame)


def verbs(orders):
    return [order.do for order in orders]
