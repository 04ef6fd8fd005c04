import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from openrts.scenario import load_scenario
from openrts.scenario.engines import ENGINE_NAMES, load_engine
from openrts.scenario.parameters import decode
from openrts.triggers.words import describe, duration

MAP = """
[Basic]
NewINIFormat=4
Player=GDI
[Map]
Size=0,0,50,44
[Houses]
0=GDI
1=Nod
[Waypoints]
0=47040
27=47056
200=40047
[VariableNames]
3=Alarm,0
[Tutorial]
7=Hold {{the}} line
[TeamTypes]
0=raiders
[raiders]
Name=Night raid
[ScriptTypes]
0=plan
[plan]
0={step}
[Triggers]
first=Nod,<none>,First,0,1,1,1,0
second=GDI,<none>,Second,0,1,1,1,0
[Tags]
label=0,Label,first
[Events]
first=1,{event}
[Actions]
first=1,{action}
"""


@pytest.fixture
def read(tmp_path):
    def read(category, row, engine="ts", **options):
        path = tmp_path / "one.map"
        path.write_text(MAP.format(**{"event": "0,0,0", "action": "0,0,0,0,0,0,0,A", "step": "9,0", category: row}))
        scenario = load_scenario(path, engine=engine, **options)
        trigger = scenario.triggers["first"]
        items = {"event": trigger.events, "action": trigger.actions, "step": scenario.scripts["plan"].steps}
        return scenario, items[category][0]

    return read


@pytest.mark.parametrize(
    ("category", "row", "engine", "words"),
    [
        ("event", "26,0,1", "ts", "Nod crosses the column"),
        ("event", "26,0,-1", "ts", "any house crosses the column"),
        ("event", "44,0,-1", "ts", "no house attacks it"),
        ("event", "11,0,2", "ts", "Neutral (not in play) has nothing left"),
        ("event", "1,0,51", "ts", "Spawn2 (not in play) enters"),
        ("event", "32,0,1", "ts", "Nod has Refinery (PROC)"),
        ("event", "20,0,1", "ts", "Nod builds unit type 1"),
        ("event", "36,0,3", "ts", 'local 3 "Alarm" is set'),
        ("event", "23,1,raiders", "ts", 'team "Night raid" (raiders) leaves the map'),
        ("event", "68,4,3,4,10", "vinifera", 'local 3 "Alarm" is at least 10'),
        ("event", "78,3,3,5", "vinifera", 'local 3 "Alarm" is less than global 5'),
        ("event", "68,4,3,4,10", "ts", "event 68, which ts does not have"),
        ("action", "11,0,7,0,0,0,0,A", "ts", 'show the text "Hold {the} line"'),
        ("action", "17,0,27,0,0,0,0,A", "ts", "reveal the map around waypoint 27 (56,47)"),
        ("action", "94,0,0,0,0,0,0,AB", "ts", "fire the ion cannon at waypoint 27 (56,47)"),
        ("action", "94,0,0,0,0,0,0,27", "ts", "fire the ion cannon at no waypoint"),
        ("action", "17,0,200,0,0,0,0,A", "ts", "reveal the map around waypoint 200 (not placed)"),
        ("action", "17,0,200,0,0,0,0,A", "cncnet", "reveal the map around waypoint 200 (47,40)"),
        ("action", "53,2,second,0,0,0,0,A", "ts", 'enable trigger "Second" (second)'),
        ("action", "53,2,1,0,0,0,0,A", "ts", 'enable trigger "Second" (second)'),
        ("action", "53,2,third,0,0,0,0,A", "ts", "enable trigger third (missing)"),
        ("action", "70,3,label,0,0,0,0,A", "ts", 'destroy tag "Label" (label)'),
        ("action", "71,0,1036831949,0,0,0,0,A", "ts", "fade the ambient light in steps of 0.1"),
        ("action", "71,0,0.1,0,0,0,0,A", "ts", "fade the ambient light in steps of 0"),
        ("action", "101,4,raiders,0,0,0,0,30", "ts", 'flash team "Night raid" (raiders) for 30 frames'),
        ("action", "21,0,50,0,0,0,0,A", "ts", 'play speech "primary objective achieved"'),
        ("action", "19,6,BOOM,0,0,0,0,A", "vinifera", "play sound BOOM"),
        ("action", "106,0,0,-500,0,0,0,A", "cncnet", "give GDI -500 credits"),
        ("step", "46,131073", "ts", "attack the nearest enemy Refinery (PROC)"),
        ("step", "4,6056", "ts", "move to cell 40,47"),
        ("step", "4,47040", "opents", "move to cell 40,47"),
        ("step", "4,47040", "ts", "move to cell 64,367 (off the map)"),
        ("step", "11,14", "ts", "go on Hunt for good"),
        ("step", "11,99", "ts", "go on mission 99 (missing) for good"),
        ("step", "17,0", "ts", "switch to script plan"),
    ],
)
def test_words(read, category, row, engine, words):
    assert describe(*read(category, row, engine)) == words


def test_typed_shortcuts(read):
    call = decode(*read("action", "109,0,1,3,1,0,0,AB", "opents"))
    assert (call.house.name, call.type_id(), call.number("forced"), call.cell) == ("Nod", "GAPILE", 1, (56, 47))
    assert call.team is None


def test_the_wrong_parameter_code_hides_the_first_field(read):
    team = decode(*read("action", "4,0,raiders,0,0,0,0,A"))["team"]
    assert (team.target, team.missing, team.miscoded) == (None, True, True)
    variable = decode(*read("action", "56,2,3,0,0,0,0,A"))["variable"]
    assert (variable.value, variable.miscoded) == (0, True)


def test_a_type_is_missing_only_from_real_rules(read, tmp_path):
    guessed = decode(*read("event", "19,0,400"))["type"]
    assert (guessed.missing, guessed.unchecked) == (False, True)
    rules = tmp_path / "mod.ini"
    rules.write_text("[Houses]\n0=GDI\n1=Nod\n[BuildingTypes]\n0=HUT\n")
    known = decode(*read("event", "19,0,400", rules=[rules]))["type"]
    assert (known.missing, known.unchecked) == (True, False)


def test_a_variable_is_missing_only_past_the_engines_limit(read):
    assert [decode(*read("event", f"36,0,{index}"))["variable"].missing for index in (49, 50, -1)] == [
        False,
        True,
        True,
    ]
    assert not decode(*read("event", "36,0,499", "vinifera"))["variable"].missing


def test_media_are_named_from_the_game_folder(read, tmp_path):
    game = tmp_path / "game"
    game.mkdir()
    (game / "Rules.ini").write_text("[Houses]\n0=GDI\n1=Nod\n")
    (game / "Sound.ini").write_text("[SoundList]\n0=CLICK\n7=BOOM\n")
    (game / "Art.ini").write_text("[Movies]\n0=INTRO\n")
    assert describe(*read("action", "19,0,1,0,0,0,0,A", game=game)) == "play sound BOOM"
    assert describe(*read("step", "26,0", game=game)) == "play movie INTRO"


def test_parameter_codes():
    engine = load_engine("vinifera")
    assert [engine.profile.codec.code_for(engine.actions[number]) for number in (1, 4, 53, 70, 101, 106)] == [
        0,
        1,
        2,
        3,
        4,
        0,
    ]
    assert [engine.profile.codec.code_for(engine.events[number]) for number in (13, 23, 56, 59)] == [0, 1, 4, 3]


def test_durations():
    assert [duration(seconds) for seconds in (1, 60, 90, 150)] == [
        "1 second",
        "1 minute",
        "90 seconds",
        "2 minutes 30 seconds",
    ]


FIELD = st.integers(-(2**33), 2**33).map(str) | st.integers(-2, 8).map(str) | st.sampled_from(["raiders", "ZZ", "{x}"])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["event", "action", "step"]), st.integers(-1, 141), st.lists(FIELD, max_size=7), st.data())
def test_any_row_can_be_put_in_words(read, category, number, fields, data):
    row = ",".join([str(number), *fields])
    assert describe(*read(category, row, data.draw(st.sampled_from(ENGINE_NAMES))))
