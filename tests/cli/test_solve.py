import json
import re

from openrts.analysis import solve as solving
from openrts.analysis.solve import solve
from tests.analysis.solve.missions import mission
from tests.builders import write
from tests.mission import openrts
from tests.sim.arena import MAPS, hut, unit

EXAMPLE = MAPS / "river-watch.map"
UNWINNABLE = EXAMPLE.read_text().replace("56,0,2,", "56,0,9,")


def test_run_replays_the_witness_with_no_other_flags(tmp_path):
    out = tmp_path / "win.play.toml"
    result = openrts("solve", EXAMPLE, "--out", out, "--format", "json", "--difficulty", "hard")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["verdict"], answer["assumptions"]) == (0, "witnessed", [])
    end = json.loads(openrts("run", EXAMPLE, "--play", out, "--format", "jsonl").stdout.splitlines()[-1])
    assert (end["outcome"], end["frame"]) == ("win", answer["frame"])


def test_impossible_gives_its_reasons_and_writes_nothing(tmp_path):
    result = openrts("solve", write(tmp_path / "a.map", UNWINNABLE), "--out", tmp_path / "a.play.toml")
    assert result.exit_code == 1
    assert result.stdout.startswith("impossible")
    assert 'local 2 "Plans recovered", which nothing sets' in result.stdout
    assert not (tmp_path / "a.play.toml").exists()


def test_unknown_says_what_blocked_it_and_keeps_names_inert(tmp_path):
    path = mission(tmp_path, "1,48,0,0", structures=[hut(44, 30, "Nod", tag="goal-tag")], text="[HUT]\nName=a\u202eb\n")
    result = openrts("solve", path)
    assert (result.exit_code, result.stdout.split(":")[0]) == (1, "unknown")
    assert "can't get at Nod a\\u202eb (Structures:0)" in result.stdout


def test_the_routine_orders_of_a_fight_share_a_line_unless_verbose(tmp_path):
    ours, theirs = (
        [unit(x, y, house, "MMCH") for y in range(26, end)] for x, house, end in ((22, "GDI", 34), (42, "Nod", 29))
    )
    path = mission(tmp_path, "1,9,0,1", units=[*ours, *theirs])
    short, long = (openrts("solve", path, "-j", 1, *flags).stdout for flags in ((), ("-v",)))
    assert short.startswith("witnessed, played: a way to win on normal")
    assert re.search(r"\d+ orders, until 0:\d\d: move; attack Nod MMCH\n", short)
    assert "orders, until" not in long
    assert "attack Nod MMCH (Units:" in long


def test_a_folder_gets_a_table_and_one_bad_map_stops_no_other(tmp_path):
    maps, out = tmp_path / "maps", tmp_path / "witnesses"
    write(maps / "act1" / "good.map", EXAMPLE.read_text())
    write(maps / "broken.map", UNWINNABLE)
    result = openrts("solve", maps, "--out", out, "-j", 1)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "1 witnessed, 1 impossible, 0 unknown.")
    assert "1 passed" in openrts("test", out).stdout

    write(maps / "empty.map", "")
    result = openrts("solve", maps, "--format", "json", "-j", 1)
    report = json.loads(result.stdout)
    assert (result.exit_code, len(report["files"]), len(report["errors"])) == (2, 2, 1)


def test_the_map_is_never_overwritten(tmp_path):
    path = write(tmp_path / "a.map", EXAMPLE.read_text())
    assert openrts("solve", path, "--out", path).exit_code == 2
    assert path.read_text() == EXAMPLE.read_text()


def test_a_file_that_is_no_play_file_is_never_overwritten(tmp_path):
    project = write(tmp_path / "pyproject.toml", "[project]\nname = 'mine'\n")
    result = openrts("solve", EXAMPLE, "--out", project)
    assert (result.exit_code, project.read_text()) == (2, "[project]\nname = 'mine'\n")
    assert "is not a play file" in result.stderr


def test_an_interruption_keeps_the_witnesses_found_so_far(tmp_path, monkeypatch):
    def solve_or_be_interrupted(path, **options):
        if path.stem == "b":
            raise KeyboardInterrupt
        return solve(path, **options)

    for name in "ab":
        write(tmp_path / "maps" / f"{name}.map", EXAMPLE.read_text())
    monkeypatch.setattr(solving, "solve", solve_or_be_interrupted)
    assert openrts("solve", tmp_path / "maps", "--out", tmp_path / "out", "-j", 1).exit_code != 0
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["a.play.toml"]
