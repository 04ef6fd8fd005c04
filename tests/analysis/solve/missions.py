"""Small missions to solve, and an audit of a witness that shares no code with the solver."""

from openrts import Game, load_scenario
from openrts.analysis.solve import solve
from openrts.formats.playfile import read_play
from openrts.sim.play.game import world_of
from tests.builders import write_map
from tests.sim.arena import logic, rows, trigger
from tools.pack_terrain import playfield, terrain_sections

SIZE = (30, 30)  # its middle is 30,30
WIN, LOSE = "1,1,0,0,0,0,0,0,A", "1,2,0,0,0,0,0,0,A"
WATER, WALL, LOW_BRIDGE, FALLEN_LOW_BRIDGE, TIBERIUM = 333, 2, 74, 100, 102
STAND_INS = {"damage", "destroy", "build", "credits"}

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
"""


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
    """Solve a map, audit the play file, and return its orders."""
    answer = solve(path, **options)
    assert answer.verdict == "witnessed", answer.reasons
    answer.write(file := (folder or path.parent) / "witness.play.toml")
    play = read_play(file)
    scenario = load_scenario(play.map, game=play.game, rules=play.rules, engine=play.engine)
    game, trace = Game.from_play(scenario, play), []
    game.subscribe(trace.append)
    players = {name for name, house in scenario.houses.items() if house is scenario.player or house.player_control}
    for order in play.orders:
        game.step(order.frame - game.frame)
        assert order.do not in ("set", "clear", "cloak", "uncloak")
        assert not world_of(game).input_locked
        actor = order.by if order.do in ("damage", "destroy") else order.who
        owners = {each["owner"] for each in game.objects(actor)} if actor else {order.house}
        assert owners
        assert owners <= players
    game.step(play.frames - game.frame)
    goal = options.get("goal", "win")
    fired = {record["trigger"] for record in trace if record.kind == "fired"}
    assert game.outcome == goal or scenario.trigger(goal).id in fired
    assert len(answer.assumptions) == sum(order.do in STAND_INS for order in play.orders)
    assert not (options.get("strict") and answer.assumptions)
    return play.orders


def verbs(orders):
    return [order.do for order in orders]
