import random
import re

import pytest

from openrts.analysis.causes import Cause, Flow
from openrts.checks import check
from openrts.scenario import load_scenario
from openrts.sim.play.game import Game

AWAITS_ALARM = "[Events]\nVictory=1,36,0,0\n"
IDLE = "1,0,0,0,0,0,0,0,A"


def causes(flow, target):
    return [reason.cause for reason in flow.why_not(target)]


def test_the_reasons_run_back_to_the_first_cause(load):
    scenario = load(f"{AWAITS_ALARM}[Raid]\n1=39,0\n[Triggers]\nAmbush=Nod,<none>,Ambush,1,1,1,1,0")
    flow = Flow(scenario)
    assert causes(flow, "win") == ["win", "fires", "variable", "script", "team", "fires", "disabled"]
    assert 'local 0 "Alarm"' in flow.why_not("win")[2].text
    first = flow.first_cause(scenario.trigger("Victory"))
    assert (first.is_first, first.subject.id, first.row.section) == (True, "Ambush", "Triggers")
    assert (flow.may("lose"), flow.why_not("lose")) == (True, ())


@pytest.mark.parametrize(
    ("rows", "may"),
    [
        ("", False),
        ("[VariableNames]\n0=Alarm,1", True),
        ("[Raid]\n1=39,0", True),
        ("[Raid]\n1=11,14\n2=39,0", False),
        ("[Raid]\n1=6,4\n2=39,0\n3=5,1", False),
        ("[Raid]\n1=6,4\n2=39,0\n3=6,3", True),
        (f"[Raid]\n1=39,0\n[Actions]\nAmbush={IDLE}", False),
        ("[ScriptTypes]\n1=Rest-G\n[Rest-G]\n0=39,0", True),
        ("[ScriptTypes]\n1=Rest-G\n[Rest-G]\n0=39,0\n[Basic]\nIgnoreGlobalAITriggers=yes", False),
        ("[Actions]\nAmbush=1,22,2,Victory,0,0,0,0,A", True),
        ("[Actions]\nAmbush=1,127,0,0,0,0,0,0,A", True),
        ("[Actions]\nAmbush=1,999,0,0,0,0,0,0,A", True),
        ("[Raid]\n1=999,0", True),
    ],
)
def test_what_can_set_a_variable(load, rows, may):
    assert Flow(load(AWAITS_ALARM + rows)).may("win") == may


def test_an_unknown_action_does_nothing_only_for_those_who_trust_the_engine(load):
    flow = Flow(load(f"{AWAITS_ALARM}[Actions]\nAmbush=1,999,0,0,0,0,0,0,A"), trust_engine=True)
    assert (flow.meets_the_unknown, flow.may("win")) == (True, False)


def test_incoming_globals_are_unknown(load):
    assert Flow(load("[Events]\nVictory=2,27,0,5,28,0,6")).may("win")


def test_difficulty(load):
    rows = "[Triggers]\nVictory=GDI,<none>,Victory,0,1,0,0,0"
    flow = Flow(load(rows, engine="opents"))
    assert [flow.on(name).may("win") for name in (None, "easy", "normal", "hard")] == [True, True, False, False]
    assert causes(flow.on("hard"), "win")[-1] is Cause.DIFFICULTY
    assert Flow(load(rows, engine="ts"), "hard").may("win")
    with pytest.raises(ValueError, match="no difficulty 'brutal'"):
        flow.on("brutal")


def test_the_longest_way_to_win_is_explained_and_not_a_leftover(load):
    rows = f"{AWAITS_ALARM}[Raid]\n1=39,0\n[Triggers]\nAmbush=Nod,<none>,Test,1,1,1,1,0\n[Actions]\n"
    assert Cause.VARIABLE in causes(Flow(load(rows + "Ambush=1,1,0,0,0,0,0,0,A")), "win")


def test_a_real_mission_that_has_lost_its_setter(corpus, tmp_path):
    original = (corpus / "ts" / "Maps" / "Missions" / "gdi2a.map").read_bytes()
    (tmp_path / "a.map").write_bytes(original.replace(b"0A227CE0=2,56,", b"0A227CE0=2,0,"))
    assert "NOD Gone" in Flow(load_scenario(tmp_path / "a.map", game=corpus / "ts")).why_not("win")[-1].text


TRIGGERS = [f"Trig{number}" for number in range(8)]
HOUSES = ["GDI", "Nod"]
TEAMS = ["Team0", "Team1"]
SPOTS = [(x, y) for x in range(44, 49) for y in range(45, 49)]


def random_rows(dice):
    pick, some = dice.choice, lambda make, most: [make() for _ in range(dice.randint(1, most))]

    def event():
        plain = pick([0, 2, 4, 6, 7, 8, 14, 29, 33, 38, 41, 42, 48, 50, 99])
        valued = pick([1, 9, 13, 13, 13, 24, 25, 26, 27, 32, 34, 36, 36, 37, 44, 47])
        return pick([f"{plain},0,0", f"{valued},0,{pick([0, 1])}", f"{valued},0,0", f"23,1,{pick(TEAMS)}", "13,0,0"])

    def action():
        on_trigger, on_team = (
            f"{pick([22, 22, 53, 53, 54, 12])},2,{pick(TRIGGERS)}",
            f"{pick([4, 7, 80])},1,{pick(TEAMS)}",
        )
        valued = f"{pick([56, 56, 56, 57, 27, 23, 28, 14, 32, 36, 16, 15, 1, 2])},0,{pick([0, 1])}"
        return pick([on_trigger, on_trigger, on_team, valued, valued, f"70,3,Tag{pick(TRIGGERS)}"]) + ",0,0,0,0,B"

    def step():
        return pick(["3,0", "3,1", "39,0", "39,1", "40,0", "6,3", "11,5", "2,0", "31,0", "37,0", "18,2", "17,2", "7,0"])

    def counted(make):
        items = some(make, pick([1, 3]))
        return ",".join([str(len(items)), *items])

    def tag():
        return pick(["None", f"Tag{pick(TRIGGERS)}"])

    def flags():
        return ",".join(str(int(dice.random() < chance)) for chance in (0.3, 0.9, 0.9, 0.9, 0.2))

    spots = dice.sample(SPOTS, 8)
    sections = {
        "Triggers": [f"{key}={pick(HOUSES)},{pick([*TRIGGERS, *['<none>'] * 24])},T,{flags()}" for key in TRIGGERS],
        "Events": ["Victory=1,0,0,0", "Defeat=1,0,0,0", *(f"{key}={counted(event)}" for key in TRIGGERS)],
        "Actions": [f"{key}={counted(action)}" for key in TRIGGERS],
        "Tags": [f"Tag{key}={pick([0, 0, 1, 2])},T,{key}" for key in TRIGGERS if dice.random() < 0.9],
        "CellTags": [f"{x + 1000 * y}={tag()}" for x, y in spots[:4]],
        "Units": [f"{n}={pick(HOUSES)},CART,256,{x},{y},0,Guard,{tag()}" for n, (x, y) in enumerate(spots[4:])],
        "Structures": [f"0={pick(HOUSES)},HUT,256,50,44,0,{tag()},1,0,1,0,0,None,None,None,0,0"],
        "VariableNames": [f"{index}=Local,{int(dice.random() < 0.2)}" for index in range(2)],
        "TeamTypes": [f"{n}={key}" for n, key in enumerate(TEAMS, 1)],
        "ScriptTypes": [f"{n}=Script{key}" for n, key in enumerate(TEAMS, 1)],
    }  # fmt: skip
    for key in TEAMS:
        sections[key] = [f"House={pick(HOUSES)}", "TaskForce=Carts", f"Script=Script{key}", f"Tag={tag()}"]
        sections[f"Script{key}"] = [f"{n}={text}" for n, text in enumerate(some(step, 4))]
    return "\n".join(line for name, rows in sections.items() for line in (f"[{name}]", *rows))


def random_order(dice):
    who, other = (dice.choice(["Units:0", "Units:1", "Units:2", "Units:3", "Structures:0"]) for _ in range(2))
    anyone = {"house": dice.choice(HOUSES)}
    return dice.choice(
        [
            *[{"do": "move", "who": anyone, "to": list(dice.choice(SPOTS))}] * 3,
            {"do": "damage", "who": anyone, "amount": 60, "by": other},
            {"do": "destroy", "who": who, "by": other},
            {"do": dice.choice(["select", "cloak", "destroy"]), "who": who},
            {"do": "build", **anyone, "type": "HUT", "at": [52, 44]},
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_fires_is_called_impossible(load, seed):
    dice = random.Random(seed)
    firings = impossible = 0
    for _ in range(20):
        difficulty = dice.choice(["easy", "normal", "hard"])
        scenario = load(random_rows(dice), engine=dice.choice(["ts", "opents", "vinifera"]))
        game, fired = Game(scenario, difficulty=difficulty, globals=dice.choice([(), (0, 1)])), set()
        game.subscribe(lambda record, fired=fired: fired.add(record["trigger"]), "fired")
        for _ in range(8):
            if game.outcome == "running":
                game.order(**random_order(dice))
                game.step(25)
        flow = Flow(scenario, difficulty, trust_engine=True)
        dead = {key for key, trigger in scenario.triggers.items() if not flow.may(trigger)}
        findings = check(scenario)
        said_dead = {
            finding.trigger for finding in findings if re.search("so it never fires|never fires: it", finding.message)
        }
        assert not fired & (dead | said_dead), scenario.path.read_text()
        assert game.outcome not in ("win", "lose") or flow.may(game.outcome), scenario.path.read_text()
        assert all(flow.why_not(scenario.triggers[key]) for key in dead)
        assert {finding.trigger for finding in findings if finding.rule == "never-fires"} <= dead
        assert not any(re.search(r"never fires: it\w", finding.message) for finding in findings)
        assert "rule-failed" not in {finding.rule for finding in findings}
        firings, impossible = firings + len(fired), impossible + len(dead - {"Victory", "Defeat"})
    assert min(firings, impossible) > 10
