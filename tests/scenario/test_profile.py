"""A made-up second game, which is nothing but a folder of tables, is read, checked and run by the shared code."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.builders import write

TABLES = Path(__file__).resolve().parents[2] / "ini_specs"
CHANGES = {
    "game.ini": {
        "Rules=Rules.ini": "Rules=Laws.ini",
        "Strings=Tutorial.ini": "Strings=Words.ini",
        "Armors=none,": "Armors=none, flak, plate,",
        "first_house GDI=4": "house_key Country=10",
        "List=Houses": "List=Countries\nKey=Country",
        "team=1, 4": "team=8\ntext=9",
        "TEMPERATE=temperat": "URBAN=urban, urb, mmu, no\nTEMPERATE=temperat",
    },
    "events.ini": {"Number=25\n": "Number=90\n"},
    "choices.ini": {"0=Sleep, Attack,": "0=Hunt, Attack,"},
    "quirks.ini": {"\nts=": "\nother="},
}
LAWS = """
[Countries]
0=Cuba
1=Peru
[InfantryTypes]
0=GI
[GI]
Strength=100
Speed=4
Armor=plate
"""
MAP = """
[Basic]
Player=Rebel House
[Map]
Size=0,0,20,20
[Houses]
0=Rebel House
1=Loyal House
[Rebel House]
Country=Peru
[Loyal House]
Country=Cuba
[Infantry]
0=Loyal House,GI,256,20,20,0,Guard,0,None
[Triggers]
Start=Peru,<none>,Start,0,1,1,1,0
Line=Peru,<none>,Line,0,1,1,1,0
[Events]
Start=1,8,0,0
Line=1,90,0,0
[Actions]
Start=2,11,9,7,0,0,0,0,A,4,8,Squad,0,0,0,0,A
[Tags]
StartTag=0,Start,Start
LineTag=0,Line,Line
[CellTags]
22018=LineTag
[TeamTypes]
0=Squad
[Squad]
House=Cuba
TaskForce=Force
Script=Orders
[TaskForces]
0=Force
[Force]
0=1,GI
[ScriptTypes]
0=Orders
[Orders]
0=11,0
"""
PROGRAM = """
import json, sys
sys.path.insert(0, sys.argv[1])
import tables
sys.modules["openrts.specs"] = tables

from openrts import Game, load_scenario
from openrts.checks import check
from openrts.scenario.parameters import decode
from openrts.sim.state.catalogue import Catalogue

scenario = load_scenario(sys.argv[2])
start, catalogue, game = scenario.trigger("Start"), Catalogue(scenario.rules), Game(scenario)
game.step(60)
print(json.dumps({
    "engine": scenario.engine.name,
    "theater": scenario.basic.theater,
    "houses": [scenario.house_by_number(0).name, scenario.owner_of(start).name, scenario.player.country.name],
    "arguments": [decode(scenario, start.actions[0]).arguments[0].target, decode(scenario, start.actions[1]).team.id],
    "rows": scenario.marked_rows,
    "armor": [catalogue.stats("GI").armor, len(catalogue.warhead("Any").verses)],
    "mission": game.objects("Infantry:0")[0]["mission"],
    "missing": [finding.rule for finding in check(scenario) if finding.rule.startswith("missing")],
}))
"""


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    root = tmp_path_factory.mktemp("games")
    shutil.copytree(TABLES, root / "tables")
    other = shutil.copytree(TABLES / "ts", root / "tables" / "other")
    write(other / "engines.ini", "[other]\nTitle=Another game")
    for name, changes in CHANGES.items():
        text = (other / name).read_text()
        for old, new in changes.items():
            assert old in text
            text = text.replace(old, new)
        write(other / name, text)
    write(root / "game" / "laws.ini", LAWS)
    write(root / "game" / "words.ini", "[Tutorial]\n7=Hola")
    path = write(root / "game" / "Maps" / "a.map", MAP)
    done = subprocess.run([sys.executable, "-c", PROGRAM, root, path], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        ("engine", "other"),
        ("theater", "URBAN"),
        ("houses", ["Loyal House", "Rebel House", "Peru"]),
        ("arguments", ["Hola", "Squad"]),
        ("rows", [22]),
        ("armor", [2, 7]),
        ("mission", "Hunt"),
        ("missing", []),
    ],
)
def test_a_second_game_is_a_folder_of_tables(seen, fact, expected):
    assert seen[fact] == expected
