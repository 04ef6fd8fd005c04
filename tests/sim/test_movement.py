import pytest

from openrts.sim.play.game import world_of
from openrts.sim.systems import lifecycle, missions
from tests.sim.arena import ARMS, assert_consistent, cells, hut, logic, of_kind, rows, soldier, start, trigger, unit
from tools.pack_terrain import terrain_sections

WALL = 2


def visited(game, name, frames):
    path = []
    for _ in range(frames):
        game.step()
        if (cell := tuple(game.objects(name)[0]["cell"])) not in path[-1:]:
            path.append(cell)
    return path


def corridor():
    """A closed lane along y = 47, from x = 40 to 54."""
    walls = [(x, y) for x in range(39, 56) for y in (46, 48)] + [(39, 47), (55, 47)]
    return rows("Structures", [hut(x, y) for x, y in walls])


@pytest.mark.parametrize("goal", [(55, 47), (47, 39)])
def test_a_goal_in_the_same_row_or_column_is_reached_in_a_straight_line(tmp_path, goal):
    game, _ = start(tmp_path, rows("Units", [unit(47, 47)]))
    game.order("move", who="Units:0", to=goal)
    path = visited(game, "Units:0", 150)
    assert (len(path), path[-1]) == (9, goal)
    assert all(x == 47 for x, _ in path) or all(y == 47 for _, y in path)


def test_speed_comes_from_the_rules(tmp_path):
    """Speed=8 is 20 leptons a frame, so ten cells take 128 frames."""
    text = rows("Units", [unit(40, 47)]) + logic(trigger("there", "1,1,0,0")) + "[CellTags]\n47050=there-tag\n"
    game, trace = start(tmp_path, text)
    game.order("move", who="Units:0", to=(50, 47))
    game.step(200)
    assert [record.frame for record in of_kind(trace, "fired")] == [128]


def test_a_route_goes_round_buildings(tmp_path):
    line = [(47, y) for y in range(44, 51)]
    game, _ = start(tmp_path, rows("Units", [unit(44, 47)]) + rows("Structures", [hut(x, y) for x, y in line]))
    game.order("move", who="Units:0", to=(50, 47))
    path = visited(game, "Units:0", 300)
    assert path[-1] == (50, 47)
    assert not set(path) & set(line)


def test_a_crowd_sent_to_one_cell_never_shares_one(tmp_path):
    game, trace = start(tmp_path, rows("Units", [unit(x, y) for x in range(38, 42) for y in range(45, 49)]))
    game.order("move", who={"type": "CART"}, to=(55, 47))
    for _ in range(900):
        game.step()
        assert len(set(cells(game))) == 16
    assert all(abs(x - 55) <= 3 and abs(y - 47) <= 3 for x, y in cells(game))
    assert not of_kind(trace, "order_failed")
    assert_consistent(game)


def test_three_soldiers_fit_in_a_cell_and_a_fourth_does_not(tmp_path):
    game, _ = start(tmp_path, rows("Infantry", [soldier(40, y) for y in range(45, 49)]))
    game.order("move", who={"type": "HIKER"}, to=(47, 47))
    game.step(400)
    assert cells(game).count((47, 47)) == 3


@pytest.mark.parametrize("other_goal", [(41, 47), None])
def test_friends_get_past_each_other_in_a_lane(tmp_path, other_goal):
    game, _ = start(tmp_path, rows("Units", [unit(41, 47), unit(50, 47)]) + corridor())
    game.order("move", who="Units:0", to=(53, 47))
    if other_goal:
        game.order("move", who="Units:1", to=other_goal)
    game.step(500)
    assert cells(game, kind="vehicle") == [(53, 47), other_goal or (49, 47)]
    assert_consistent(game)


def test_an_enemy_in_a_lane_is_not_passed_and_the_order_is_reported(tmp_path):
    game, trace = start(tmp_path, rows("Units", [unit(41, 47), unit(47, 47, "Nod")]) + corridor())
    game.order("move", who="Units:0", to=(53, 47))
    game.step(600)
    assert cells(game, kind="vehicle") == [(46, 47), (47, 47)]
    assert "no route to 53,47" in of_kind(trace, "order_failed")[0]["reason"]


@pytest.mark.parametrize(("zone", "arrives"), [("Normal", False), ("Destroyer", True)])
def test_only_a_destroyer_gets_through_a_wall(tmp_path, zone, arrives):
    ring = {(x, y): (WALL, 0) for x in range(46, 57) for y in range(42, 53) if x in (46, 56) or y in (42, 52)}
    rules = ARMS.replace("Primary=POP", f"Primary=POP\nMovementZone={zone}") + "[THUMP]\nWall=yes\n"
    game, trace = start(tmp_path, rows("Units", [unit(42, 47)]) + rules + terrain_sections(50, 44, {}, ring))
    game.order("move", who="Units:0", to=(51, 47))
    game.step(2000)
    assert (cells(game) == [(51, 47)]) is arrives
    assert bool(of_kind(trace, "order_failed")) is not arrives


def test_a_tunnel_is_a_way_into_a_closed_place(tmp_path):
    game, _ = start(tmp_path, rows("Units", [unit(45, 40)]) + corridor() + "[Tubes]\n0=45,43,4,45,47,4,4,4,4,-1\n")
    game.order("move", who="Units:0", to=(52, 47))
    game.step(300)
    assert cells(game, kind="vehicle") == [(52, 47)]


@pytest.mark.parametrize(("owner", "end"), [("GDI", (53, 47)), ("Nod", (46, 47))])
def test_a_gate_opens_only_for_friends(tmp_path, owner, end):
    gate = f"99={hut(47, 47, owner, 'MAST')}\n[MAST]\nGate=yes\n"
    game, _ = start(tmp_path, rows("Units", [unit(41, 47)]) + corridor() + gate)
    game.order("move", who="Units:0", to=(53, 47))
    game.step(400)
    assert cells(game, kind="vehicle") == [end]


def test_a_guard_at_the_end_of_his_leash_goes_back_to_his_post(tmp_path):
    """He guards 8 cells around him, and follows for 12. The bait is then in his sight, and beyond the leash."""
    guard, bait = unit(40, 47, "Nod", mission="Area Guard"), soldier(55, 47)
    game, _ = start(tmp_path, ARMS + rows("Units", [guard]) + rows("Infantry", [bait]))
    game.step()
    world = world_of(game)
    cart = world.actors[1]
    lifecycle.lift(world, cart)
    lifecycle.place(world, cart, world.ground.node((48, 47)))
    cart.post = world.ground.node((40, 47))
    missions.head_for(world, cart, cart.post)
    world.actors[2].discovered, cart.scan_at = True, 0
    game.step(600)
    assert cells(game, type="CART") == [(40, 47)]


def test_a_train_stays_together_through_a_tunnel(tmp_path):
    train = [unit(45, 40 - at).replace(",0,-1,1,1", f",0,{at + 1 if at < 2 else -1},1,1") for at in range(3)]
    tunnel = "[Tubes]\n0=45,41,4,41,47,4,4,4,4,4,4,6,6,6,6,-1\n"
    game, _ = start(tmp_path, rows("Units", train) + corridor() + tunnel)
    game.order("move", who="Units:0", to=(54, 47))
    while cells(game, kind="vehicle")[0] != (54, 47) and game.frame < 600:
        game.step(10)
    game.step(60)
    assert cells(game, kind="vehicle") == [(54, 47), (53, 47), (52, 47)]
