import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

from openrts.checks import check, running
from openrts.checks.catalog import all_rules, check_rules
from openrts.cli import main
from tests.checks.maps import mission

DISABLED = "[Triggers]\nAmbush=Nod,<none>,Ambush,1,1,1,1,0"
UNWINNABLE = "[Events]\nVictory=1,36,0,0"
UNTAGGED = "[Units]\n" + "".join(f"{n}=Nod,CART,256,5{n},47,64,Guard,Gone,0,-1,0,-1,1,1\n" for n in range(1, 4))


@pytest.fixture
def run(tmp_path, game, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, ["check", *words, "--game", str(game)], catch_exceptions=False)


def save(name, rows=""):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(mission(rows), encoding="utf-8")


def rules_in(result):
    return [finding["rule"] for file in json.loads(result.stdout)["files"] for finding in file["findings"]]


@pytest.mark.parametrize(
    ("rows", "flags", "status"),
    [
        ("", ["--fail-on", "note"], 0),
        (DISABLED, [], 0),
        (DISABLED, ["--fail-on", "warning"], 1),
        (UNWINNABLE, [], 1),
        (UNWINNABLE, ["--fail-on", "never"], 0),
        (UNWINNABLE, ["--ignore", "cannot-*"], 0),
        (UNWINNABLE, ["--select", "no-tag,missing-*"], 0),
    ],
)
def test_exit_status(run, rows, flags, status):
    save("a.map", rows)
    assert run("a.map", *flags).exit_code == status


def test_json_names_the_row(run):
    save("a.map", DISABLED)
    (file,) = json.loads(run("a.map", "--format", "json").stdout)["files"]
    (finding,) = file["findings"]
    assert (file["path"], finding["rule"], finding["severity"]) == ("a.map", "never-enabled", "warning")
    assert (finding["section"], finding["key"]) == ("Triggers", "Ambush")
    assert Path("a.map").read_text().split("\n")[finding["line"] - 1] == finding["row"]


def test_text_groups_rows_under_their_cause(run):
    save("a.map", UNTAGGED + UNWINNABLE)
    text = run("a.map").stdout
    assert (text.count("[missing-tag]"), text.count("Guard,Gone"), text.count("Fix:")) == (1, 3, 2)
    assert text.index("[cannot-win]") < text.index("[local-never-set]") < text.index("[missing-tag]")
    assert text.endswith("Checked 1 map: 1 error, 1 warning, 0 notes.\n")
    assert rules_in(run("a.map", "--format", "json")).count("missing-tag") == 3


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_unreadable_file_never_stops_the_others(run, jobs):
    save("maps/a.map", DISABLED)
    Path("maps/b.map").write_bytes(b"\0" * 50)
    save("maps/c.MPR", "[IsoMapPack5]\n1=BAAAIP////8=\n" + DISABLED)
    Path("maps/rules.ini").write_text("[General]\nName=Not a map\n")
    result = run("maps", "absent.map", "--format", "json", "-j", jobs)
    assert result.exit_code == 2
    assert rules_in(result) == ["never-enabled", "unreadable", "never-enabled", "unreadable", "unreadable"]
    assert len([line for line in result.stderr.splitlines() if line.startswith("Error: ")]) == 3


def test_a_folder_with_no_maps_is_refused(run):
    Path("empty").mkdir()
    result = run("empty")
    assert (result.exit_code, result.stderr) == (2, "Error: empty: is a folder with no maps in it\n")


def test_a_mistyped_rule_gets_a_suggestion(run):
    result = run("a.map", "--select", "no-tags")
    assert result.exit_code == 2
    assert "did you mean no-tag?" in result.stderr


@pytest.mark.parametrize("form", ["text", "github", "sarif"])
def test_a_hostile_name_stays_text(run, form):
    save("a,b.map", "[Triggers]\nAmbush=Nod,<none>,\x1b[2J%0A::error::x\u2028[a](b),1,1,1,1,0")
    text = run("a,b.map", "--format", form).stdout
    assert not {"\x1b", "\u2028"} & set(text)
    if form == "github":
        annotation, _summary = text.splitlines()
        assert annotation.startswith("::warning file=a%2Cb.map,line=")
        assert "%250A::error" in annotation
    if form == "sarif":
        assert r"\[a\](b)" in json.loads(text)["runs"][0]["results"][0]["message"]["text"]


def test_sarif(run):
    save("my maps/a.map", UNWINNABLE)
    (log,) = json.loads(run("my maps", "--format", "sarif").stdout)["runs"]
    assert [rule["id"] for rule in log["tool"]["driver"]["rules"]] == list(check_rules())
    assert [(each["ruleId"], each["level"]) for each in log["results"]] == [
        ("cannot-win", "error"),
        ("local-never-set", "warning"),
    ]
    assert log["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "my%20maps/a.map"


def test_sarif_gives_github_a_fingerprint_that_outlasts_moved_lines(run):
    def fingerprints(text):
        save("a.map", text)
        (log,) = json.loads(run("a.map", "--format", "sarif").stdout)["runs"]
        return [each["partialFingerprints"]["primaryLocationLineHash"] for each in log["results"]]

    first = fingerprints(UNWINNABLE)
    assert len(set(first)) == len(first) == 2
    assert fingerprints("; a comment\n" + UNWINNABLE) == first


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="needs SARIF_SCHEMA, the path of OASIS's JSON schema")
def test_sarif_fits_its_schema(run):
    save("a.map", UNWINNABLE + "\n" + UNTAGGED)
    log = json.loads(run("a.map", "absent.map", "--format", "sarif").stdout)
    jsonschema.validate(log, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes()))


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        ("; openrts: ignore", 0),
        ("; for later, openrts: ignore no-tag, never-enabled", 0),
        ("; openrts: ignore never-enabled until the next release", 0),
        ("; openrts: ignore no-tag", 1),
        ("; ignore", 1),
        ("; openrts: ignore Never-Enabled", 0),
        ("; openrts: ignore never-*", 0),
        ("; openrts: ignore: no-tag", 1),
        ("; openrts: ignore [no-tag]", 1),
        ("; openrts: ignore No-Tag", 1),
    ],
)
def test_a_comment_waives_its_row(load, comment, left):
    assert len(check(load(f"{DISABLED} {comment}"))) == left


@pytest.mark.parametrize(
    ("settings", "left"),
    [
        ("", 1),
        ('ignore = ["never-enabled"]', 0),
        ('select = "cannot-win"', 0),
        ('[[waive]]\ntrigger = "ambush"\nreason = "For later"', 0),
        ('[[waive]]\ntrigger = "Ambush"\nmap = "a.map"\nrules = ["never-*"]', 0),
        ('[[waive]]\nmap = "maps/*.map"', 0),
        ('[[waive]]\ntrigger = "Ambush"\nmap = "b.map"', 1),
        ('[[waive]]\ntrigger = "Ambush"\nrules = ["no-tag"]', 1),
        ('[[waive]]\ntrigger = "Defeat"', 1),
    ],
)
def test_settings(run, settings, left):
    save("maps/a.map", DISABLED)
    Path("openrts.toml").write_text(f'fail-on = "warning"\n{settings}', encoding="utf-16", newline="\r\n")
    result = run("maps", "--format", "json")
    assert (len(rules_in(result)), result.exit_code) == (left, left)


def test_settings_name_the_game_and_the_engine_and_flags_win(tmp_path, game):
    save(tmp_path / "a.map")
    (tmp_path / "openrts.toml").write_text(f"game = '{os.path.relpath(game, tmp_path)}'\nengine = 'OpenTS'")
    for flags, engine in (([], "opents"), (["--engine", "cncnet"], "cncnet")):
        result = CliRunner().invoke(main, ["check", str(tmp_path), "--format", "json", *flags])
        assert (json.loads(result.stdout)["files"][0]["engine"], result.stderr) == (engine, "")


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("\nengin = 'ts'", "openrts.toml:2: there is no setting 'engin'"),
        ("game = 3", "openrts.toml:1: game: 3 should be text"),
        ("fail-on = []", "should be one of"),
        ("ignore = ['no-tags']", "did you mean no-tag?"),
        ("engine = 'yuri'", "openrts.toml: there is no engine 'yuri'"),
        ("[[waive]]\nreason = 'All'", "would waive everything"),
        ("game = ", "is not valid TOML"),
        ("baseline = 'openrts.toml'", "is not a baseline"),
    ],
)
def test_bad_settings_get_one_line(run, settings, complaint):
    save("a.map")
    Path("openrts.toml").write_text(settings)
    result = run("a.map")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert complaint in result.stderr


def test_a_baseline_survives_moved_lines_and_renumbered_objects(run):
    save("maps/a.map", UNTAGGED + DISABLED)
    save("maps/b.map", UNWINNABLE)
    assert run("maps/a.map", "--write-baseline", "known.json").exit_code == 0
    assert run("maps/b.map", "--write-baseline", "known.json").exit_code == 0
    renumbered = UNTAGGED.replace("\n1=", "\n7=")
    save("maps/a.map", f"[Basic]\nAuthor=Someone\n{renumbered}{DISABLED.replace('>,Ambush', '>,Renamed')}")
    assert rules_in(run("maps", "--baseline", "known.json", "--format", "json")) == []
    save("maps/a.map", f"{UNTAGGED}8=Nod,CART,256,51,47,64,Guard,Gone,0,-1,0,-1,1,1")
    assert rules_in(run("maps", "--baseline", "known.json", "--format", "json")) == ["missing-tag"]


@pytest.mark.parametrize("flags", [("--select", "missing-tag"), ("--ignore", "never-enabled")])
def test_recording_some_rules_keeps_what_is_known_of_the_others(run, flags):
    save("a.map", UNTAGGED + DISABLED)
    run("a.map", "--write-baseline", "known.json")
    whole = Path("known.json").read_text()
    run("a.map", "--write-baseline", "known.json", *flags)
    assert "never-enabled" in whole
    assert Path("known.json").read_text() == whole


def test_a_breakdown_is_not_blamed_on_the_map_or_recorded_as_known(run, monkeypatch):
    save("a.map")
    broken = replace(check_rules()["absent-house"], find=lambda survey: 1 / 0)
    monkeypatch.setattr("openrts.checks.running.check_rules", lambda: {broken.name: broken})
    assert run("a.map", "--write-baseline", "known.json").stdout.endswith(": 0.\n")
    monkeypatch.setattr("openrts.checks.files.Survey", lambda scenario: 1 / 0)
    result = run("a.map")
    assert (result.exit_code, "This is a fault in openrts" in result.stdout) == (2, True)


def test_diff_and_view_have_the_projects_settings(run, game):
    save("a.map")
    save("b.map", DISABLED)

    def told():
        diff = CliRunner().invoke(main, ["diff", "a.map", "b.map", "--game", str(game)])
        CliRunner().invoke(main, ["view", "b.map", "--no-replay", "--game", str(game)])
        return ["never-enabled" in text for text in (diff.stdout, Path("b.html").read_text(encoding="utf-8"))]

    assert told() == [True, True]
    Path("openrts.toml").write_text('[[waive]]\nmap = "b.map"')
    assert told() == [False, False]


def test_the_first_baseline_format_stays_readable(run):
    save("a.map", DISABLED)
    Path("known.json").write_text('{"version": 1, "maps": {"a.map": [["never-enabled", "Triggers", "Ambush"]]}}')
    assert "nothing found (1 more waived or known)" in run("a.map", "--baseline", "known.json").stdout


def test_a_rule_that_raises_is_reported_and_the_rest_go_on(load, monkeypatch):
    broken = replace(check_rules()["absent-house"], find=lambda survey: 1 / 0)
    monkeypatch.setattr(running, "check_rules", lambda: {**check_rules(), broken.name: broken})
    failure, finding = check(load(DISABLED))
    assert (failure.rule, finding.rule) == ("rule-failed", "never-enabled")
    assert "absent-house" in failure.message


def test_rule_lists_and_explains():
    assert len(CliRunner().invoke(main, ["rule"]).stdout.splitlines()) == len(all_rules()) + 2
    assert "-Ambush=1,22,2,Ambush" in CliRunner().invoke(main, ["rule", "force-loop"]).stdout
    assert CliRunner().invoke(main, ["rule", "force-lop"]).exit_code == 2


def test_check_never_imports_numba(tmp_path, game):
    save(tmp_path / "a.map", "[Events]\nAmbush=1,1,0,0\n[CellTags]\n44040=AmbushTag")
    words = [sys.executable, "-X", "importtime", "-m", "openrts", "check", tmp_path / "a.map", "--game", game]
    imports = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert "openrts.checks.terrain" in imports
    assert "numba" not in imports


def test_the_docs_map_the_editors_checks_to_rules_that_exist():
    page = (Path(__file__).resolve().parents[2] / "docs" / "checking.md").read_text(encoding="utf-8")
    linked = set(re.findall(r"rules\.md#([\w-]+)", page))
    assert len(linked) > 25
    assert linked <= set(check_rules())
