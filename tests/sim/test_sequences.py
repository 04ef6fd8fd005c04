"""Play files that read like play: selectors, groups, standing orders, and orders that follow one another."""

import pickle

import pytest

from openrts import Game, InputError, load_scenario
from openrts.formats.playfile import read_play
from openrts.formats.playwriter import write_play
from tests.builders import write, write_map
from tests.sim.arena import ARMS, RULES, assert_consistent, cells, hut, logic, of_kind, rows, soldier, trigger, unit
from tests.sim.test_orders import RICH, failures

CART = rows("Units", [unit(40, 47)])
CLOCK = logic(trigger("tick", "1,13,0,2", persistence=2), trigger("late", "1,13,0,9999"))
FACTORY = rows("Structures", [hut(47, 47, kind="WORKSHOP")]) + RICH + "[WORKSHOP]\nFactory=InfantryType\n"
HIKERS = rows("Infantry", [soldier(x, 47) for x in (50, 44, 47, 41)] + [soldier(60, 60, "Nod")])


def script(folder, text, *orders, more=""):
    """A game of a play file whose orders start on line 2, and the list that its trace goes to."""
    path = write(folder / "a.play.toml", "orders = [\n" + "".join(f"{{ {each} }},\n" for each in orders) + f"]\n{more}")
    game = Game.from_play(load_scenario(write_map(folder, text, size=(50, 44)), rules=RULES), read_play(path))
    trace = []
    game.subscribe(trace.append)
    return game, trace


def starts(trace):
    return {record["line"]: record.frame for record in of_kind(trace, "order")}


@pytest.mark.parametrize(
    ("selector", "keys"),
    [
        ({"near": (46, 47)}, [2]),
        ({"near": (46, 47), "limit": 2}, [1, 2]),
        ({"near": (46, 47), "within": 4}, [0, 1, 2]),
        ({"near": (20, 47), "within": 4}, []),
        ({"limit": 2}, [0, 1]),
        ({"house": "GDI", "nth": [2, 4]}, [1, 3]),
        ({"without": ["Infantry:0", {"house": "Nod"}], "limit": 1}, [1]),
        ({"house": ["Nod", "GDI"], "type": ["CART", "HIKER"], "near": (60, 55), "limit": 2}, [0, 4]),
        ({"visible": False}, [4]),
    ],
)
def test_what_a_selector_picks(tmp_path, selector, keys):
    game, _ = script(tmp_path, HIKERS)
    assert [each["name"] for each in game.objects(**selector)] == [f"Infantry:{key}" for key in keys]


def test_nth_goes_on_counting_the_dead(tmp_path):
    game, _ = script(tmp_path, HIKERS, 'frame = 0, do = "destroy", who = "Infantry:0"')
    game.step()
    assert (cells(game, house="GDI", nth=1), cells(game, house="GDI", nth=2)) == ([], [(44, 47)])


def test_a_group_keeps_its_members_wherever_they_go(tmp_path):
    game, trace = script(
        tmp_path,
        HIKERS,
        'frame = 0, do = "group", name = "pair", who = { near = [40, 47], limit = 2 }',
        'do = "move", who = "pair", to = [55, 40]',
        'do = "destroy", who = { group = "pair", limit = 1 }',
    )
    game.step(600)
    assert [(each["name"], each["cell"]) for each in game.objects("pair")] == [("Infantry:3", [55, 40])]
    assert not failures(trace)


def test_a_route_passes_each_place_before_the_next_order_starts(tmp_path):
    watches = 'watch = [{ name = "north", box = [[40, 40], [40, 40]] }, { name = "end", box = [[50, 47], [50, 47]] }]'
    route = 'frame = 0, do = "move", who = "Units:0", via = [[40, 40], [50, 40]], to = [50, 47]'
    game, trace = script(tmp_path, CART, route, 'do = "set", local = 1', more=watches)
    game.step(600)
    north, end = of_kind(trace, "entered")
    assert (north["watch"], end["watch"]) == ("north", "end")
    assert 24 * 256 // 20 <= end.frame <= starts(trace)[3] <= end.frame + 30


@pytest.mark.parametrize(("verb", "deaths"), [("move", 0), ("attack-move", 1)])
def test_an_attack_move_fights_on_the_way_and_then_goes_on(tmp_path, verb, deaths):
    text = rows("Units", [unit(35, 47), unit(47, 49, "Nod", "WAGON")]) + ARMS
    game, trace = script(tmp_path, text, f'frame = 0, do = "{verb}", who = "Units:0", to = [60, 47]')
    game.step(900)
    assert (len(of_kind(trace, "destroyed")), cells(game, house="GDI"), failures(trace)) == (deaths, [(60, 47)], [])


def test_an_attack_move_fails_only_when_all_are_lost(tmp_path):
    game, trace = script(
        tmp_path,
        rows("Units", [unit(35, 47), unit(35, 49)]),
        'frame = 0, do = "attack-move", who = { type = "CART" }, to = [60, 47]',
        'frame = 20, do = "destroy", who = "Units:0"',
        'frame = 60, do = "destroy", who = "Units:1"',
    )
    game.step(60)
    assert not failures(trace)
    game.step(60)
    assert failures(trace) == ["all who were given it have been lost"]


@pytest.mark.parametrize(("more", "left"), [("", 2), (", all = true", 0)])
def test_an_attack_on_all_goes_on_to_the_next(tmp_path, more, left):
    text = CART + rows("Structures", [hut(x, 47, "Nod") for x in (46, 53, 60)]) + ARMS
    attack = f'frame = 0, do = "attack", who = "Units:0", target = {{ house = "Nod" }}{more}'
    game, trace = script(tmp_path, text, attack, 'do = "set", local = 1')
    game.step(1200)
    assert len(game.objects(house="Nod")) == left
    assert 0 < starts(trace)[3] - of_kind(trace, "destroyed")[-1].frame <= 45


def test_an_attack_on_all_turns_to_one_that_comes_into_range(tmp_path):
    game, trace = script(
        tmp_path,
        CART + rows("Structures", [hut(65, 47, "Nod")]) + ARMS,
        'frame = 0, do = "attack", who = "Units:0", target = { house = "Nod" }, all = true',
        'frame = 20, do = "build", house = "Nod", type = "WAGON", at = [48, 49]',
    )
    game.step(900)
    assert [record["type"] for record in of_kind(trace, "destroyed")] == ["WAGON", "HUT"]


def test_a_target_that_none_can_get_at_is_reported_once(tmp_path):
    ring = [(x, y) for x in range(50, 63) for y in range(41, 54) if x in (50, 62) or y in (41, 53)]
    text = rows("Units", [unit(40, 47), unit(40, 48), unit(56, 47, "Nod", "WAGON")])
    attack = 'frame = 0, do = "attack", who = { type = "CART" }, target = { house = "Nod" }, all = true'
    game, trace = script(tmp_path, text + rows("Structures", [hut(*cell) for cell in ring]) + ARMS, attack)
    game.step(600)
    assert [" can't get at Units:2 " in reason for reason in failures(trace)] == [True]


def test_an_escort_follows_and_fights_until_it_gets_another_order(tmp_path):
    text = rows("Units", [unit(35, 47), unit(47, 50, "Nod", "WAGON")]) + rows("Infantry", [soldier(37, 47)]) + ARMS
    game, trace = script(
        tmp_path,
        text,
        'frame = 0, do = "escort", who = "Units:0", target = "Infantry:0"',
        'do = "move", who = "Infantry:0", to = [60, 47]',
        'frame = 900, do = "stop", who = "Units:0"',
        'do = "move", who = "Infantry:0", to = [40, 47]',
    )
    game.step(1500)
    ((x, _),) = cells(game, type="CART")
    assert (abs(x - 60) <= 3, cells(game, type="HIKER"), cells(game, house="Nod")) == (True, [(40, 47)], [])
    assert not failures(trace)


def test_the_next_order_waits_for_all_that_went_together(tmp_path):
    game, trace = script(
        tmp_path,
        rows("Units", [unit(40, 47), unit(40, 50)]),
        'frame = 5, do = "move", who = "Units:0", to = [60, 47]',
        'meanwhile = true, delay = 2, do = "move", who = "Units:1", to = [42, 50]',
        'do = "set", local = 1',
        'delay = 7, do = "set", local = 2',
    )
    game.step(600)
    assert starts(trace) == {2: 5, 3: 7, 4: 270, 5: 277}


@pytest.mark.parametrize(
    ("until", "frame"),
    [
        ('"tick"', 31),
        ('{ trigger = "tick", fires = 3 }', 91),
        ("{ local = 2, set = true }", 105),
        ('{ who = "Units:0", count = 0 }', 210),
        ('{ house = "GDI", credits = { min = 0 } }', 0),
        ('"late", timeout = 50', 50),
        ('"tick", timeout = 50', 31),
    ],
)
def test_waiting_until_something_holds(tmp_path, until, frame):
    game, trace = script(
        tmp_path,
        CART + CLOCK,
        f'frame = 0, do = "wait", until = {until}',
        'do = "set", local = 1',
        'frame = 100, do = "set", local = 2',
        'frame = 200, do = "destroy", who = "Units:0"',
    )
    game.step(300)
    assert [record.frame for record in of_kind(trace, "order") if record["line"] == 3] == [frame]


def test_after_takes_a_condition_and_production_is_waited_for(tmp_path):
    game, trace = script(
        tmp_path,
        FACTORY,
        'frame = 0, do = "produce", house = "GDI", type = "HIKER", amount = 2',
        'do = "set", local = 1',
        'after = { who = { type = "HIKER" }, count = 1 }, do = "set", local = 2',
    )
    game.step(600)
    first, second = (record.frame for record in of_kind(trace, "built"))
    assert first < starts(trace)[4] <= first + 15 < second < starts(trace)[3] <= second + 15


def test_what_is_cancelled_is_refunded_and_never_comes(tmp_path):
    game, trace = script(
        tmp_path,
        FACTORY,
        'frame = 0, do = "produce", house = "GDI", type = "HIKER", amount = 2',
        'frame = 30, do = "cancel", house = "GDI", type = "HIKER"',
        'do = "cancel", house = "GDI", type = "HIKER"',
        'do = "produce", house = "GDI", type = "HIKER"',
    )
    game.step(600)
    plain, expected = script(tmp_path, FACTORY, 'frame = 30, do = "produce", house = "GDI", type = "HIKER"')
    plain.step(600)
    assert (of_kind(trace, "built"), game.house("GDI")["credits"]) == (of_kind(expected, "built"), 200)
    assert failures(trace) == ["GDI is not producing HIKER"]


def test_a_sequence_that_is_stuck_is_reported_once_with_what_it_lacks(tmp_path):
    wait = 'frame = 0, do = "wait", until = { house = "GDI", credits = { min = 500 } }'
    game, trace = script(tmp_path, RICH, wait, 'do = "set", local = 1', 'do = "set", local = 2')
    game.step(100)
    game.finish()
    assert failures(trace) == [
        "it waited for the wait order on line 2, but credits of GDI was 300, not at least 500 "
        "(1 more order would have followed)"
    ]


def test_the_protected_take_no_harm_even_in_a_transport_that_is_lost(tmp_path):
    text = rows("Units", [unit(44, 47, kind="WAGON"), unit(47, 47, "Nod")]) + rows("Infantry", [soldier(45, 47)])
    game, trace = script(
        tmp_path,
        text + ARMS + "[WAGON]\nPassengers=1\nStrength=9000\n",
        'frame = 0, do = "protect", who = "Infantry:0"',
        'do = "destroy", who = "Infantry:0"',
        'delay = 200, do = "enter", who = "Infantry:0", target = "Units:0"',
        'do = "destroy", who = "Units:0"',
    )
    game.step(600)
    assert [record["object"] for record in of_kind(trace, "destroyed")] == ["Units:0"]
    assert [(each["strength"], each["on_map"]) for each in game.objects(type="HIKER")] == [(100, True)]
    assert_consistent(game)


def test_a_switch_takes_a_building_off_the_grid(tmp_path):
    text = rows("Structures", [hut(47, 47, kind="LAMP"), hut(40, 47)])
    game, trace = script(tmp_path, text, 'frame = 0, do = "switch", who = { kind = "building" }, on = false')
    assert game.house("GDI")["drain"] > 0
    game.step()
    assert (game.house("GDI")["drain"], failures(trace)) == (0, ["Structures:1 is not a building that draws power"])


EVERYTHING = (
    'after = { trigger = "tick", fires = 2 }, do = "group", name = "all", who = ["Units:0", { nth = 2 }]',
    'do = "attack-move", who = "all", via = [[45, 40]], to = [52, 47], timeout = 900',
    'meanwhile = true, do = "escort", who = "Units:2", target = "Units:0"',
    'do = "attack", who = "all", target = { house = "Nod", near = [55, 50], within = 9 }, all = true',
    'do = "wait", until = { game = { input_locked = false } }',
    'do = "guard", who = { house = "GDI", without = "all" }',
)
BATTLE = rows("Units", [unit(40, y) for y in (45, 47, 49)]) + rows(
    "Structures", [hut(56, 47, "Nod"), hut(56, 52, "Nod")]
)


def test_standing_orders_are_the_same_at_any_step_and_from_any_snapshot(tmp_path):
    whole, expected = script(tmp_path, BATTLE + ARMS + CLOCK, *EVERYTHING)
    whole.step(900)
    assert (len(starts(expected)), failures(expected)) == (len(EVERYTHING), [])

    games = [script(tmp_path, BATTLE + ARMS + CLOCK, *EVERYTHING) for _ in range(2)]
    trace = []
    for turn in range(20):
        (game, heard), (other, _) = games[turn % 2], games[1 - turn % 2]
        for _ in range(45):
            game.step()
        other.restore(pickle.loads(pickle.dumps(game.snapshot())))
        trace += heard
        heard.clear()
    assert (trace, game.digest()) == (expected, whole.digest())


def test_every_new_word_is_written_as_it_was_read(tmp_path):
    script(tmp_path, BATTLE + CLOCK, *EVERYTHING)
    play = read_play(tmp_path / "a.play.toml")
    write_play(tmp_path / "b.play.toml", play)
    assert read_play(tmp_path / "b.play.toml").orders == play.orders


@pytest.mark.parametrize(
    ("order", "complaint"),
    [
        ('do = "stop", who = "sqaud"', "no order makes such a group; did you mean squad"),
        ('do = "stop", who = { within = 3 }', "needs near"),
        ('do = "stop", who = { nth = 0 }', "from 1 up"),
        ('do = "stop", who = { near = 77 }', "no waypoint 77"),
        ('do = "group", name = "a:b", who = "squad"', "no : or #"),
        ('do = "move", who = "squad", via = [[0, 0]], to = [47, 47]', "not on the map"),
        ('do = "attack", who = "squad", at = [47, 47], all = true', "goes with a target"),
        ('after = "tock", do = "stop", who = "squad"', "did you mean tick"),
        ('after = { watch = "ford" }, do = "stop", who = "squad"', "no watch 'ford'"),
        ('after = { house = "GDI", credit = 3 }, do = "stop", who = "squad"', "did you mean credits"),
        ('after = { seconds = 3 }, do = "stop", who = "squad"', "a table with one of trigger"),
        ('frame = 3, meanwhile = true, do = "stop", who = "squad"', "not both"),
        ('do = "wait", until = "tick"', "no order waits for this one"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, order, complaint):
    with pytest.raises(InputError, match=complaint) as caught:
        script(tmp_path, CART + CLOCK, 'frame = 0, do = "group", name = "squad", who = "Units:0"', order)
    assert caught.value.line == 3
