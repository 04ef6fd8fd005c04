from dataclasses import replace
from pathlib import Path

import pytest

from openrts.analysis.why import Inquiry, states, subjects_named
from openrts.analysis.why.evidence import Evidence
from openrts.formats.play import Play
from openrts.formats.playfile import read_order, read_play
from openrts.report.why import answer_text
from openrts.scenario import load_scenario
from openrts.scenario.profile import all_profiles
from openrts.scenario.specs import all_specs
from openrts.sim.play.game import Game, world_of
from tests.builders import load_text

MANUAL = Path(__file__).resolve().parents[2] / "maps" / "manual"
NOTHING = "0,0,0,0,0,0,0,A"
BUGGY = "[Units]\n0=GDI,BGGY,256,18,20,64,Guard,{tag},0,-1,0,-1,0,0\n"


def open_case(name, **settings):
    play = replace(read_play(MANUAL / f"{name}.play.toml"), **settings)
    return load_scenario(play.map, rules=play.rules, engine=play.engine), play


def ask(scenario, play, name):
    return Inquiry(scenario, play).why(*subjects_named(scenario, name))


def first_cause(answer):
    return next(line for line in answer_text(answer).splitlines() if "=> " in line)


def logic(**triggers):
    """Each is (events, actions) or (events, actions, disabled), under a volatile tag of its own."""
    rows = {"Triggers": [], "Events": [], "Actions": [], "Tags": []}
    for name, (events, actions, *disabled) in triggers.items():
        rows["Triggers"].append(f"{name}=GDI,<none>,{name},{len(disabled)},1,1,1,0")
        rows["Events"].append(f"{name}={len(events)},{','.join(events)}")
        rows["Actions"].append(f"{name}={len(actions)},{','.join(actions)}")
        rows["Tags"].append(f"{name}_tag=0,{name}_tag,{name}")
    return "".join(f"[{section}]\n" + "\n".join(lines) + "\n" for section, lines in rows.items())


def after(seconds):
    return f"13,0,{seconds}"


def on_trigger(action, name):
    return f"{action},2,{name},0,0,0,0,A"


def on_local(action, index):
    return f"{action},0,{index},0,0,0,0,A"


def orders(*entries):
    return tuple(map(read_order, entries))


@pytest.mark.parametrize(
    ("case", "name", "cause"),
    [
        ("trigger-without-a-tag-does-not-exist", "no tag", "has no tag"),
        ("opents-reads-the-flag-of-the-difficulty-played", "not on hard", "switched off"),
        ("opents-drops-a-trigger-whose-owner-is-not-in-play", "special", "the engine drops"),
        ("volatile-chain-dies-with-its-first-firing", "v slow", '"v quick" (01000002) fired first and used up the tag'),
        ("destroyed-tag-is-gone-at-once", "victim", "trigger killer destroyed its tag"),
        ("semi-persistent-tag-is-stranded-by-a-kill-it-cannot-count", "stranded", "counts for good 1 object"),
        ("semi-persistent-column-counts-down-only-on-its-own-cells", "passed by", "has 2 holders left"),
        ("chain-with-both-events-draws-only-the-row", "column", "draws only its row, and not its column 47"),
        ("original-game-ignores-the-event-settings", "column", "passed 43,47 fully cloaked"),
        ("absent-house-crashes-when-the-column-is-offered", "after", "CRASH in 01000000"),
        ("force-end-is-a-win-after-the-delay", "after", "the game ended first"),
        ("firing-allow-win-does-not-release-the-victory", "win", None),
        ("loss-overturns-a-pending-win", "win", None),
        ("self-destruct-kills-with-no-attacker", "done", "had lost all its members at 0:01, on line 1"),
        ("unknown-step-stalls-the-team", "done", "is still on line 2, step 200"),
        ("ra/ares-hears-superweapons", "Far", "house has not fired it there"),
        ("ra/phobos-entry-can-ask-for-a-type", "Foreign", "no such object has stepped onto"),
        ("ra/yr-type-is-gone-only-if-the-rules-know-it", "NoSuch", "the rules in use have no type NOSUCH"),
    ],
)
def test_the_first_cause_in_cases_from_the_manual(case, name, cause):
    answer = ask(*open_case(case), name)
    if cause:
        assert cause in first_cause(answer)
    else:
        assert "but the mission was not won" in answer_text(answer)


def test_the_crossing_cell_is_named_until_the_column_is_crossed_elsewhere():
    case = "crossing-cell-offers-only-the-row"
    cause = first_cause(ask(*open_case(case, frames=600), "column"))
    assert "reached column 47 at 47,44, which is also on row 44" in cause
    assert ask(*open_case(case), "column").happened


def test_allow_win_names_the_tag_that_holds_the_victory():
    scenario, play = open_case("firing-allow-win-does-not-release-the-victory")
    assert '"allow tag" (02000000) never gives its hold back' in first_cause(Inquiry(scenario, play).why("win"))


def test_every_answer_about_the_manual_agrees_with_an_unwatched_run():
    for path in sorted(MANUAL.rglob("*.play.toml")):
        scenario, play = open_case(str(path).removesuffix(".play.toml"))
        game, firings = Game.from_play(scenario, play), []
        game.subscribe(firings.append, "fired")
        game.step(play.frames)
        first = {record["trigger"]: record.frame for record in reversed(firings)}
        inquiry = Inquiry(scenario, play)
        assert inquiry.outcome == game.outcome, path.name
        for trigger in scenario.triggers.values():
            answer = inquiry.why(trigger)
            assert answer.happened == (trigger.id in first), path.name
            assert f"(frame {first[trigger.id]})" in answer.root.text if answer.happened else first_cause(answer)


def test_every_standing_event_has_an_explanation():
    explained = {*states._OF_THE_GAME, *states._OF_A_HOUSE}
    specs = [spec for game in all_profiles() for spec in all_specs("event", game.name)]
    assert {spec.condition for spec in specs if not spec.needs_own_offer} - explained == {"always"}


def test_a_firing_is_followed_back_through_forcing_enabling_and_variables(tmp_path):
    text = logic(
        start=([after(1)], [on_local(56, 3)]),
        opener=(["36,0,3"], [on_trigger(53, "pusher")]),
        pusher=([after(1)], [on_trigger(22, "goal")], "disabled"),
        goal=(["0,0,0"], [NOTHING]),
    )
    assert answer_text(ask(load_text(tmp_path, text), Play(frames=90), "goal")).splitlines()[2:] == [
        "  trigger pusher forced it at 0:02",
        "    [yes] a countdown of 1 second runs out: counted from 0:01",
        "    trigger opener enabled it at 0:01",
        "      [yes] local 3 is set: since 0:01",
        "        trigger start set it at 0:01",
        "          [yes] a countdown of 1 second runs out: counted from 0:00",
    ]


def test_a_frame_missed_behind_a_dying_tag(tmp_path):
    text = logic(
        setter=([after(1)], [on_local(56, 0)]), victim=(["36,0,0"], [NOTHING]), clearer=(["36,0,0"], [on_local(57, 0)])
    )
    cause = first_cause(ask(load_text(tmp_path, text), Play(frames=90), "victim"))
    assert "missed its tag on frame 15, because trigger setter used up the tag just before it" in cause


def test_a_countdown_that_keeps_being_restarted(tmp_path):
    text = logic(slow=([after(10), "37,0,0"], [NOTHING]))
    flips = orders(*({"frame": 50 * n, "do": "set" if n % 2 else "clear", "local": 0} for n in range(1, 5)))
    cause = first_cause(ask(load_text(tmp_path, text), Play(frames=300, orders=flips), "slow"))
    assert "restarted 4 times, last at 0:13, when an order changed local 0" in cause


def test_who_came_nearest_and_the_wrong_house(tmp_path):
    text = logic(ours=(["1,0,0"], [NOTHING]), theirs=(["1,0,1"], [NOTHING])) + BUGGY.format(tag="None")
    scenario = load_text(tmp_path, text + "[CellTags]\n20025=ours_tag\n20020=theirs_tag\n")
    play = Play(frames=300, orders=orders({"frame": 0, "do": "move", "who": "Units:0", "to": [22, 20]}))
    assert "(Units:0) was on 22,20" in (ours := answer_text(ask(scenario, play, "ours")))
    assert "3 cells away" in ours
    assert "an offer came for the wrong house" in answer_text(ask(scenario, play, "theirs"))


def test_a_moment_that_came_while_the_trigger_was_disabled(tmp_path):
    text = logic(late=(["48,0,0"], [NOTHING], "disabled"), opener=([after(2)], [on_trigger(53, "late")]))
    play = Play(frames=90, orders=orders({"frame": 15, "do": "destroy", "who": "Units:0"}))
    cause = first_cause(ask(load_text(tmp_path, text + BUGGY.format(tag="late_tag")), play, "late"))
    assert "offered at 0:01" in cause
    assert "while the trigger was disabled" in cause


def test_a_moment_that_came_before_the_rest_held(tmp_path):
    text = logic(both=(["48,0,0", after(3)], [NOTHING])) + BUGGY.format(tag="both_tag")
    play = Play(frames=90, orders=orders({"frame": 15, "do": "destroy", "who": "Units:0"}))
    cause = first_cause(ask(load_text(tmp_path, text), play, "both"))
    assert "[a countdown of 3 seconds runs out] did not hold in the same offer" in cause


TEAM = """
[TeamTypes]
0=squad
[squad]
House=Nod
TaskForce=pair
Script=errand
Waypoint=A
Group=-1
[TaskForces]
0=pair
[pair]
0=2,E1
Group=-1
[ScriptTypes]
0=errand
[errand]
0=5,600
1=39,0
[Waypoints]
0=20020
"""


def test_a_team_that_never_fills(tmp_path):
    text = logic(call=([after(0)], ["4,1,squad,0,0,0,0,A"]), done=(["36,0,0"], [NOTHING])) + TEAM
    answer = ask(load_text(tmp_path, text), Play(frames=90), "done")
    assert "team squad has 0 of the 2 that it needs" in first_cause(answer)
    assert "Nod has none to spare" in answer_text(answer)


def test_a_team_whose_task_force_lists_a_type_twice(tmp_path):
    soldiers = "[Infantry]\n" + "".join(f"{n}=Nod,E1,256,2{n},20,0,Guard,0,None,0,-1,0,1,1\n" for n in range(2))
    text = logic(call=([after(0)], ["4,1,squad,0,0,0,0,A"]), done=(["36,0,0"], [NOTHING])) + soldiers
    answer = ask(load_text(tmp_path, text + TEAM.replace("0=2,E1", "0=1,E1\n1=1,E1")), Play(frames=90), "done")
    assert "its task force has a type on two lines" in first_cause(answer)


def test_survivors_are_traced_to_the_trigger_that_brought_them(tmp_path):
    text = logic(call=([after(0)], ["80,1,squad,0,0,0,0,A"]), wiped=(["11,0,1"], [NOTHING])) + TEAM
    answer = ask(load_text(tmp_path, text), Play(frames=90), "wiped")
    assert "Nod still has 2 objects" in first_cause(answer)
    assert "brought by trigger call" in answer_text(answer)


def test_a_loop_gives_way_to_the_real_cause(tmp_path):
    text = logic(
        ping=([after(0)], [on_trigger(53, "pong")], "disabled"),
        pong=([after(0)], [on_trigger(53, "ping")], "disabled"),
        rich=(["12,0,500"], [on_trigger(53, "ping")]),
    )
    assert "GDI has 0 credits" in first_cause(ask(load_text(tmp_path, text), Play(frames=30), "ping"))


@pytest.mark.parametrize(("delay", "happened"), [(0, True), (999, False)])
def test_a_chain_far_longer_than_the_stack_gets_a_short_answer(tmp_path, delay, happened):
    links = {f"link{n}": ([after(0)], [on_trigger(53, f"link{n + 1}")], "disabled") for n in range(1, 1500)}
    scenario = load_text(tmp_path, logic(link0=([after(delay)], [on_trigger(53, "link1")]), **links))
    answer = ask(scenario, Play(frames=1600 if happened else 5), "link1499")
    assert answer.happened == happened
    assert "link0" in answer_text(answer)
    assert len(answer_text(answer).splitlines()) < 40
    assert len(answer_text(answer, verbose=True).splitlines()) > 1500


def test_listening_changes_nothing_in_a_real_mission(corpus):
    scenario, play = load_scenario(corpus / "ts/Maps/Missions/gdi2a.map"), Play(frames=9000)
    game = Game.from_play(scenario, play)
    game.step(play.frames)

    def state(world):
        return [(actor.name, actor.x, actor.y, actor.strength) for actor in world.actors.values()]

    assert state(Evidence(scenario, play).world) == state(world_of(game))


@pytest.mark.parametrize("event", [after(999), "36,0,9"], ids=["destroyed in the run", "dead from the start"])
def test_a_way_to_win_that_is_still_open_leads_a_dead_leftover(tmp_path, event):
    win = "1,0,0,0,0,0,0,A"
    text = logic(leftover=([event], [win]), tidy=([after(1)], [on_trigger(12, "leftover")]), rich=(["12,0,500"], [win]))
    answer = ask(load_text(tmp_path, text), Play(frames=60), "win")
    assert "GDI has 0 credits" in first_cause(answer)
    assert [note.text.split()[1] for note in answer.root.children] == ["rich", "leftover"]


@pytest.mark.parametrize(
    ("firing", "headline", "line"),
    [(1, "(frame 10), the first of 2 times", 1), (2, "(frame 50), number 2 of 2", 3), (7, "the last of only 2", 3)],
)
def test_any_firing_can_be_explained(tmp_path, firing, headline, line):
    text = logic(echo=(["36,0,1"], [on_local(57, 1)])).replace("echo_tag=0", "echo_tag=2")
    orders = tuple(read_order({"frame": frame, "do": "set", "local": 1}, at) for frame, at in ((10, 1), (50, 3)))
    scenario = load_text(tmp_path, text)
    answer = Inquiry(scenario, Play(frames=90, orders=orders), firing).why(scenario.trigger("echo"))
    assert headline in answer.root.text
    assert f"line {line} of the play file set it" in answer_text(answer)
