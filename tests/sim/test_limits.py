"""Maps that would run away end in a verdict or a refusal."""

import pytest

from openrts import InputError
from tests.sim.arena import logic, of_kind, start, trigger

HOLLOW = "[TeamTypes]\n0=Hollow\n[Hollow]\nHouse=GDI\n"
RAIDERS = """
[Waypoints]
0=47040
1=47056
[TeamTypes]
0=Raiders
[Raiders]
Name=Raiders
House=Nod
Script=Raid
TaskForce=Hiker
Tag=again-tag
[TaskForces]
0=Hiker
[Hiker]
0=1,HIKER
[ScriptTypes]
0=Raid
[Raid]
"""
REINFORCE = "80,1,Raiders,0,0,0,0,A"


def force(*names):
    return ",".join([str(len(names)), *(f"22,2,{name},0,0,0,0,A" for name in names)])


def test_a_chain_of_ten_thousand_links_fires_from_its_far_end(tmp_path):
    chain = [trigger(f"link{n}", "1,13,0,1", link=f"link{n + 1}") for n in range(10_000)]
    for each in chain[1:]:
        each["Tags"] = ""
    game, trace = start(tmp_path, logic(*chain))
    game.step(20)
    assert [record["trigger"] for record in of_kind(trace, "fired")] == [f"link{n}" for n in reversed(range(10_000))]


def test_a_link_loop_never_finishes_loading(tmp_path):
    one, other = trigger("one", "1,13,0,1", link="two"), trigger("two", "1,13,0,1", link="one") | {"Tags": ""}
    game, trace = start(tmp_path, logic(one, other))
    game.step(20)
    assert (game.outcome, game.frame, of_kind(trace, "fired")) == ("crash", 1, [])


def test_a_long_relay_of_forcing_is_no_crash(tmp_path):
    relay = [trigger(f"leg{n}", "1,0,0,0" if n else "1,13,0,0", force(f"leg{n + 1}")) for n in range(2_000)]
    game, trace = start(tmp_path, logic(*relay))
    game.step()
    assert (game.outcome, len(of_kind(trace, "fired"))) == ("running", 2_000)


def test_forcing_that_doubles_at_each_step_is_a_hang(tmp_path):
    steps = [trigger(f"leg{n}", "1,0,0,0" if n else "1,13,0,0", force(*[f"leg{n + 1}"] * 2)) for n in range(40)]
    game, trace = start(tmp_path, logic(*steps))
    game.step()
    assert game.outcome == "crash"
    assert "hangs the game" in trace[-1]["reason"]


@pytest.mark.parametrize(
    ("script", "event"), [("0=3,1\n1=3,0\n2=6,1", 8), ("0=31,0", 48)], ids=["at each step", "at each death"]
)
def test_a_team_that_spawns_itself_without_limit_ends_the_run(tmp_path, script, event):
    first = trigger("first", "1,13,0,0", f"1,{REINFORCE}")
    again = trigger("again", f"1,{event},0,0", f"2,{REINFORCE},{REINFORCE}", persistence=2)
    game, trace = start(tmp_path, f"{RAIDERS}{script}\n{logic(first, again)}")
    game.step(300)
    assert game.outcome == "crash"
    assert "team Raiders keep coming until there are 1,000 teams" in trace[-1]["reason"]


def test_empty_teams_that_pile_up_are_capped_and_the_run_goes_on(tmp_path):
    again = trigger("again", "1,8,0,0", "10" + ",4,1,Raiders,0,0,0,0,A" * 10, persistence=2)
    game, trace = start(tmp_path, f"{RAIDERS}0=3,1\n{logic(again)}")
    game.step(120)
    assert game.outcome == "running"
    assert [each["what"] for each in of_kind(trace, "unsupported")] == [
        "more than 1,000 teams at once; the rest are not raised"
    ]


def test_too_many_copies_of_triggers_are_refused(tmp_path):
    chain = [trigger(f"link{n}", "1,13,0,1", link=f"link{n + 1}") for n in range(700)]
    with pytest.raises(InputError, match="over 200,000 triggers"):
        start(tmp_path, logic(*chain))


def test_numbers_that_the_engine_lacks_are_noted_once_and_stop_nothing(tmp_path):
    text = logic(trigger("odd", "2,999,0,0,13,0,1", "2,998,0,0,0,0,0,0,A,56,0,3,0,0,0,0,A", persistence=2))
    game, trace = start(tmp_path, text)
    game.step(100)
    assert game.locals == [3]
    assert [record["text"] for record in of_kind(trace, "note")] == [
        "engine ts has no event 999, so it counts as satisfied",
        "engine ts has no action 998, so it does nothing",
    ]


@pytest.mark.parametrize(
    ("engine", "action", "outcome"),
    [
        ("ts", "4,1,Ghosts", "crash"),
        ("opents", "4,1,Ghosts", "running"),
        ("opents", "7,1,Ghosts", "crash"),
        ("ts", "7,1,Hollow", "crash"),
        ("ts", "7,1,-1", "running"),
        ("ts", "7,1,Stock-G", "running"),
    ],
)
def test_raising_a_team_that_is_not_all_there(tmp_path, engine, action, outcome):
    text = logic(trigger("raise", "1,13,0,0", f"1,{action},0,0,0,0,A")) + HOLLOW
    game, _ = start(tmp_path, text, engine=engine)
    game.step(5)
    assert game.outcome == outcome


def test_a_team_with_a_part_missing_crashes(tmp_path):
    text = logic(trigger("raise", "1,13,0,0", "1,4,1,Hollow,0,0,0,0,A")) + HOLLOW
    game, trace = start(tmp_path, text)
    game.step(5)
    (crash,) = of_kind(trace, "crash")
    assert crash["reason"] == "team Hollow has no task force"
