import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.builders import write, write_map
from tests.mission import MISSION, edited, openrts
from tools.pack_terrain import terrain_sections

SAME = ["No differences in meaning."]
FINDING = re.compile(r"^(\+ new finding|- finding gone).*\n.*\n", re.MULTILINE)


def diff(folder, new, old=MISSION):
    result = openrts("diff", write_map(folder, old, "old.map"), write_map(folder, new, "new.map"))
    assert result.exit_code == 0
    return result.stdout


def changes(folder, new, old=MISSION):
    return FINDING.sub("", diff(folder, new, old)).splitlines()


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_sections_and_rows_is_ignored(tmp_path, seed):
    shuffle = random.Random(seed).sample
    sections = [block.splitlines() for block in MISSION.split("[")[1:]]
    shuffled = (
        "\n".join([f"[{header}", *(rows if header == "Tags]" else shuffle(rows, len(rows)))])
        for header, *rows in shuffle(sections, len(sections))
    )
    assert diff(tmp_path, "\n".join(shuffled)).splitlines() == SAME


def test_keys_comments_and_spellings_are_ignored(tmp_path):
    old = MISSION + "[SpecialFlags]\nMeteorites=yes\n[Digest]\n1=abc\n"
    new = edited(("0=GDI,MMCH", "; a Titan\n7=GDI,MMCH"), ("53,2,BBB", "53,2,1")) + "[SpecialFlags]\nMeteorites=true\n"
    assert diff(tmp_path, new, old).splitlines() == SAME


@pytest.mark.parametrize(
    ("replacement", "expected"),
    [
        (
            ("AAA=1,13,0,1", "AAA=1,13,0,5"),
            [
                '~ trigger "Start" (AAA)',
                "    - event 1: a countdown of 1 second runs out",
                "    + event 1: a countdown of 5 seconds runs out",
            ],
        ),
        (("Finish,1", "Finish,0"), ['~ trigger "Finish" (BBB)', "    ~ disabled: yes -> no"]),
        (("Name=Sappers", "Name=Miners"), ['~ team "Miners" (TEAM)', "    ~ name: Sappers -> Miners"]),
        (("Waypoint=A", "Waypoint=A\nMax=3"), ['~ team "Sappers" (TEAM)', "    ~ max: 0 -> 3"]),
        (("1=20025", "1=20026"), ["~ waypoint 1", "    ~ cell: 25,20 -> 26,20"]),
        (("0=3,1\n", ""), ['~ script "Open the gate" (SCRIPT)', "    - step 1: move to waypoint 1 (25,20)"]),
        (("22020=", "23020="), ['~ tag "crossing" (TAG4)', "    ~ cell 20,22 moved by 0,1"]),
        (("TAG4=2", "TAG4=0"), ['~ tag "crossing" (TAG4)', "    ~ persistence: repeats -> fires once"]),
        (("[Waypoints]", "[Lighting]\nRed=2\n[Waypoints]"), ["+ [Lighting]", "    + Red: 2"]),
        (("[CellTags]", "[Terrain]\n20030=TREE01\n[CellTags]"), ["~ terrain objects", "    + object: TREE01 at 30,20"]),
        (
            ("CCC=1,48,0,0", "CCC=1,48,0,9"),
            ['~ trigger "Plant lost" (CCC)', "    ~ event 1: it is destroyed, written otherwise: 48,0,0 -> 48,0,9"],
        ),
    ],
)
def test_one_edit_is_one_change(tmp_path, replacement, expected):
    assert changes(tmp_path, edited(replacement)) == expected


def test_terrain_is_compared_by_cell_and_not_by_packing(tmp_path):
    cells = {(20, 20): (60, 0, 4), (21, 22): (60, 1, 4)}
    old = MISSION + terrain_sections(20, 20, cells=cells)
    rewrapped = re.sub(r"(?m)^(\d+)=([\w+/=]{8})([\w+/=]{8,})$", r"\g<1>0=\2\n\g<1>5=\3", old)
    assert rewrapped != old
    assert diff(tmp_path, rewrapped, old).splitlines() == SAME
    lowered = MISSION + terrain_sections(20, 20, cells=dict.fromkeys(cells, (60, 0, 0)))
    assert changes(tmp_path, lowered, old) == [
        "~ terrain",
        "    ~ tiles: cell 21,22",
        "    ~ height: 2 cells, from 20,20 to 21,22",
    ]


def test_an_object_is_known_by_its_place(tmp_path):
    title, detail = changes(tmp_path, edited(("0=GDI,MMCH", "5=Nod,MMCH")))
    assert (title.endswith("at 15,20"), detail) == (True, "    ~ owner: GDI -> Nod")


def test_the_order_of_tags_is_told_where_one_bears_on_the_other(tmp_path):
    start, finish, plant = "TAG1=0,start,AAA\n", "TAG2=0,finish,BBB\n", "TAG3=0,plant,CCC\n"
    assert changes(tmp_path, edited((start + finish, finish + start))) == [
        "~ the order of [Tags]",
        '    ~ "finish" (TAG2) is now examined before "start" (TAG1), and one bears on the other',
    ]
    # The plant's tag disables Finish, but it is on no list: it waits for its building.
    assert changes(tmp_path, edited((finish + plant, plant + finish))) == SAME
    apart = edited(("AAA=2,80,1,TEAM,0,0,0,0,A,53,2,BBB,0,0,0,0,A", "AAA=1,80,1,TEAM,0,0,0,0,A"))
    assert changes(tmp_path, apart.replace(start + finish, finish + start), apart) == SAME


def test_a_resize_is_told_once_and_what_else_changed_still_shows(tmp_path):
    def version(name, height, by, waypoint):
        x, y = 20 + by, 20 + by
        text = (
            f"[Basic]\nNewINIFormat=4\n[Map]\nSize=0,0,20,{height}\nLocalSize=2,{4 + by},16,12\n"
            f"[Waypoints]\n0={y}0{x}\n1={y}0{x + waypoint}\n[Terrain]\n{y + 1}0{x}=TREE01\n"
            f"[Units]\n0=GDI,MMCH,256,{x},{y},0,Guard,None,0,-1,0,-1,0,0\n[Smudge]\n0=CRATER1,{x},{y},0\n"
            f"[Houses]\n0=GDI\n[GDI]\nNodeCount=1\n000=GAPOWR,{x},{y}\n[Tubes]\n0={x},{y},2,{x + 1},{y},2,-1\n"
            f"[Triggers]\nAAA=GDI,<none>,Open,0,1,1,1,0\n[Events]\nAAA=1,26,0,0\n[Tags]\nTAG=0,open,AAA\n"
            f"[Actions]\nAAA=1,40,0,0,2,{2 + by},16,14,A\n[CellTags]\n{y}0{x}=TAG\n"
        )
        return write(tmp_path / name, text + terrain_sections(20, height, cells={(x, y): (60, 0, 4)}))

    output = openrts("diff", version("old.map", 20, 0, 1), version("new.map", 24, 4, 2)).stdout
    assert FINDING.sub("", output).splitlines() == [
        "~ [Map] Size: 0,0,20,20 -> 0,0,20,24, and everything moved by 4,4",
        "~ waypoint 1",
        "    ~ cell: 25,24 -> 26,24",
    ]


def test_the_cells_of_a_tag_are_told_together(tmp_path):
    def on(*cells):
        return edited(("22020=TAG4\n", "".join(f"{cell}=TAG4\n" for cell in cells)))

    old = on(22020, 22021, 22022)
    assert changes(tmp_path, on(24019, 24020, 24021), old)[1:] == ["    ~ all 3 cells moved by -1,2"]
    assert changes(tmp_path, on(22020, 23020, 24020, 25020), old)[1:] == [
        "    - 2 cells, from 21,22 to 22,22",
        "    + 3 cells, from 20,23 to 20,25",
    ]


def test_a_renamed_house_is_told_once(tmp_path):
    houses = "[Houses]\n0=GDI\n1=Nod\n2=Rebels\n[Rebels]\nAllies=Rebels,Nod\n[Nod]\nAllies=Rebels\n"
    old = edited(("0=Nod,NAPOWR", "0=Rebels,NAPOWR"), ("CCC=Nod", "CCC=Rebels"), ("House=GDI", "House=Rebels")) + houses
    assert changes(tmp_path, old.replace("Rebels", "Forgotten"), old) == ["~ house Rebels is renamed Forgotten"]


def test_many_objects_that_change_alike_are_one_change(tmp_path):
    def army(owner):
        rows = "".join(f"{x}={owner},E1,256,{x},20,0,Guard,0,None,0,-1,0,0,0\n" for x in range(16, 22))
        return f"{MISSION}[Infantry]\n{rows}"

    title, detail = changes(tmp_path, army("Nod"), army("GDI"))
    assert (title.startswith("~ 6 objects: "), detail) == (True, "    ~ owner: GDI -> Nod")


def test_many_new_objects_of_one_sort_are_one_line(tmp_path):
    rows = "".join(f"9{each}=Nod,E1,256,4{each},50,2,Guard,64,None,0,-1,0,1,1\n" for each in range(5))
    (line,) = changes(tmp_path, f"{MISSION}\n[Infantry]\n{rows}")
    assert line.startswith("+ 5 objects: ")


def test_the_padding_of_a_tunnel_is_ignored(tmp_path):
    tunnel = MISSION + "[Tubes]\n0=20,20,2,22,20,2,2,-1"
    assert diff(tmp_path, f"{tunnel},-1,-1,-1\n", f"{tunnel}\n").splitlines() == SAME
    assert changes(tmp_path, tunnel.replace("22,20,2,2", "23,20,2,2,2"), tunnel)[0] == "~ [Tubes]"


def test_a_new_trigger_is_told_whole(tmp_path):
    new = edited(("[Events]", "FFF=Nod,<none>,Extra,1,1,1,1,0\n[Events]\nFFF=1,36,0,0"))
    assert changes(tmp_path, new) == [
        '+ trigger "Extra" (FFF): Nod, starts disabled',
        '    + event 1: local 0 "Gate open" is set',
    ]


def test_triggers_that_swap_ids_are_known_by_their_names(tmp_path):
    assert changes(tmp_path, edited(("AAA", "XXX"), ("BBB", "AAA"), ("XXX", "BBB"))) == [
        '~ trigger "Start" (BBB)',
        "    ~ ID: AAA -> BBB",
        '~ trigger "Finish" (AAA)',
        "    ~ ID: BBB -> AAA",
    ]


def test_new_ids_for_everything_are_one_line_and_change_no_finding(tmp_path):
    def numbered(prefix):
        rows = "".join(f"{prefix}{each}=Nod,<none>,Idle {'ABCD'[each]},0,1,1,1,0\n" for each in range(4))
        return MISSION.replace("[Triggers]\n", f"[Triggers]\n{rows}")

    assert diff(tmp_path, numbered("0200000"), numbered("0A00000")).splitlines() == ["~ new IDs for 4 triggers"]


def test_findings_come_and_go(tmp_path):
    broken = edited(("80,1,TEAM", "80,1,GONE"))
    assert re.search(r"^\+ new finding: \w+ missing-team", diff(tmp_path, broken), re.MULTILINE)
    assert re.search(r"^- finding gone: \w+ missing-team", diff(tmp_path, MISSION, broken), re.MULTILINE)


def test_exit_code(tmp_path):
    old, new = write_map(tmp_path, MISSION), write_map(tmp_path, edited(("Start", "Go")), "new.map")
    assert [openrts("diff", old, other, "--exit-code").exit_code for other in (old, new)] == [0, 1]
    assert openrts("diff", old).exit_code == 2


@pytest.mark.parametrize("in_a_game", [False, True])
def test_two_rules_files_show_the_indexes_that_moved(tmp_path, in_a_game):
    rules = "[Houses]\n0=GDI\n1=Nod\n[BuildingTypes]\n{}0=PROC\n1=NAPOWR\n"
    old = write(tmp_path / ("Rules.ini" if in_a_game else "old.ini"), rules.format(""))
    new = write(tmp_path / "new.ini", rules.format("9=GAWALL\n"))
    path = write_map(tmp_path, edited(("AAA=1,13,0,1", "AAA=1,19,0,0")))
    game = ["--game", tmp_path] if in_a_game else ["--old-rules", old]
    assert FINDING.sub("", openrts("diff", path, "--new-rules", new, *game).stdout).splitlines() == [
        '~ trigger "Start" (AAA)',
        "    - event 1: GDI builds PROC",
        "    + event 1: GDI builds GAWALL",
    ]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git on the PATH")
def test_as_a_git_driver(tmp_path):
    def git(*arguments):
        driver = f'diff.openrts.command="{Path(sys.executable).as_posix()}" -m openrts diff --git'
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        command = ["git", "-c", driver, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True, text=True).stdout

    git("init")
    write(tmp_path / ".gitattributes", "*.[mM][aA][pP] diff=openrts\n")
    for name in ("-dash.MAP", "broken.map", "deleted.map", "edited.map"):
        write_map(tmp_path, MISSION, name)
    write_map(tmp_path, MISSION, "base.ini")
    write(tmp_path / "hard.map", "[INISystem]\nBasedOn=base.ini\n")
    git("add", ".")
    write(tmp_path / "hard.map", "[INISystem]\nBasedOn=base.ini\n[Basic]\nName=Hard\n")
    write(tmp_path / "broken.map", "not a map")
    (tmp_path / "deleted.map").unlink()
    write_map(tmp_path, edited(("Name=Sappers", "Name=Miners")), "edited.map")
    write_map(tmp_path, edited(("1=20025", "1=20026")), "-dash.MAP")
    assert git("diff").splitlines() == [
        *("map -dash.MAP", "~ waypoint 1", "    ~ cell: 25,20 -> 26,20"),
        *("map broken.map", "Not compared: broken.map: is not a map: it has no INI sections"),
        *("map deleted.map", "Deleted."),
        *("map edited.map", '~ team "Miners" (TEAM)', "    ~ name: Sappers -> Miners"),
        *("map hard.map", "~ [Basic]", "    ~ Name: Test -> Hard"),
    ]
    before = git("write-tree").strip()
    git("mv", "edited.map", "renamed.map")
    git("add", "renamed.map")
    assert git("diff", "--cached", "-M", before, "--", "edited.map", "renamed.map").splitlines() == [
        *("map edited.map -> renamed.map", '~ team "Miners" (TEAM)', "    ~ name: Sappers -> Miners"),
    ]


def test_the_fix_to_gdi6a_is_two_actions_and_a_finding(corpus):
    before, after = (corpus / f"fixed-bugs/gdi6a-{version}.map" for version in ("before", "after"))
    *edits, finding, message = openrts("diff", before, after, "--game", corpus / "ts").stdout.splitlines()
    added = '    + action 1: set global 5 "Dam Destroyed"'
    assert edits == ['~ trigger "Dam T18" (099AC330)', added, '~ trigger "Dam Destroyed" (0A8ECE60)', added]
    assert finding.startswith("- finding gone")
    assert "global 5" in message
