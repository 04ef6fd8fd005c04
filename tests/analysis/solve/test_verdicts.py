import random
import re
from dataclasses import replace

import pytest

from openrts import Game, InputError, load_scenario
from openrts.analysis.solve import solve, solve_all, witness
from openrts.analysis.solve.tactics import TACTICS
from openrts.checks import check
from openrts.scenario.meanings import Condition
from tests.analysis.solve.missions import witnessed
from tests.checks.maps import make_game, mission
from tests.checks.test_flow import random_order, random_rows
from tests.sim.arena import MAPS

EXAMPLE = MAPS / "river-watch.map"


@pytest.mark.parametrize("goal", ["win", "lose", "Courier sets out"])
def test_the_example_needs_no_assumptions(tmp_path, goal):
    assert witnessed(EXAMPLE, tmp_path, goal=goal, strict=True)


def test_the_same_call_gives_the_same_answer():
    first, second = (replace(answer, seconds=0) for answer in solve_all([EXAMPLE, EXAMPLE], jobs=2))
    assert first == second == replace(solve(EXAMPLE), seconds=0)


def test_the_witness_carries_its_settings():
    play = solve(EXAMPLE, difficulty="hard", seed=7, engine="opents", globals=(3,)).play
    assert (play.difficulty, play.seed, play.engine, play.globals, play.outcome) == ("hard", 7, "opents", (3,), "win")


def test_running_out_of_time_is_unknown():
    answer = solve(EXAMPLE, seconds=0)
    assert (answer.verdict, answer.play) == ("unknown", None)
    assert answer.reasons[0].startswith("the search ran out of its 0 seconds")


def test_a_witness_that_does_not_replay_is_not_vouched_for(tmp_path, monkeypatch):
    other = tmp_path / "other.map"
    other.write_text(EXAMPLE.read_text().replace("56,0,2,", "56,0,9,"))
    monkeypatch.setattr(witness, "load", lambda _: load_scenario(other))
    answer = solve(EXAMPLE)
    assert (answer.verdict, answer.play, answer.assumptions) == ("unknown", None, ())


def test_a_mistyped_goal_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean Victory"):
        solve(EXAMPLE, "Victroy")


def test_every_event_that_a_player_can_cause_has_a_tactic():
    passive = re.compile("OTHER|NEVER|ALWAYS|COUNTDOWN|TIME|VARIABLE|TEAM_LEAVES|LIGHT_LEVEL")
    assert {each for each in Condition if not passive.search(each.name)} <= TACTICS.keys()


@pytest.mark.parametrize("seed", range(3))
def test_nothing_that_fires_is_called_impossible(tmp_path, seed):
    dice, folder, path = random.Random(100 + seed), make_game(tmp_path), tmp_path / "random.map"
    verdicts = {True: [], False: []}
    for _ in range(8):
        path.write_text(mission(random_rows(dice)))
        settings = {"game": folder, "engine": dice.choice(["ts", "opents", "vinifera"])}
        difficulty = dice.choice(["easy", "normal", "hard"])
        scenario = load_scenario(path, **settings)
        game, fired = Game(scenario, difficulty=difficulty, globals=dice.choice([(), (0, 1)])), set()
        game.subscribe(lambda record, fired=fired: fired.add(record["trigger"]), "fired")
        for _ in range(8):
            game.order(**random_order(dice))
            game.step(25)
        for goal in [*scenario.triggers, "win", "lose"]:
            answer = solve(path, goal, seconds=0.02, difficulty=difficulty, **settings)
            assert "replay" not in "".join(answer.reasons), path.read_text()
            verdicts[goal in fired or goal == game.outcome].append(answer.verdict)
        assert "impossible" not in verdicts[True], path.read_text()
        dead = {
            each.trigger for each in check(scenario) if re.search("so it never fires|never fires: it", each.message)
        }
        assert not fired & dead, path.read_text()
    assert verdicts[True]
    assert "impossible" in verdicts[False]


@pytest.mark.parametrize("name", ["gdi1a", "nod1a"])
def test_shipped_missions_are_won(corpus, tmp_path, name):
    assert witnessed(corpus / f"ts/Maps/Missions/{name}.map", tmp_path, strict=True, seconds=600)


def test_a_shipped_mission_without_a_needed_action_is_impossible(corpus, tmp_path):
    text = (corpus / "ts/Maps/Missions/gdi2a.map").read_text("latin-1")
    scenario = load_scenario(corpus / "ts/Maps/Missions/gdi2a.map")
    row = scenario.triggers["0A227CE0"].actions_row
    actions = [row.fields[start : start + 8] for start in range(1, len(row.fields), 8)]
    kept = [",".join(action) for action in actions if (action[0], action[2]) != ("56", "2")]
    assert len(kept) == len(actions) - 1
    path = tmp_path / "broken.map"
    path.write_text(text.replace(row.text, f"{row.key}={','.join([str(len(kept)), *kept])}"), "latin-1")
    answer = solve(path, game=corpus / "ts")
    assert answer.verdict == "impossible"
    assert 'local 2 "NOD Gone"' in answer.reasons[-1]
