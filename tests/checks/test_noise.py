"""One cause is one finding in the text, and what does no harm is only a note."""

import json
from pathlib import Path

import pytest

from openrts.checks import Severity
from tests.checks.maps import mission
from tests.mission import openrts

ERROR, WARNING, NOTE = Severity
DISABLED = "[Triggers]|Ambush=Nod,<none>,Ambush,1,1,1,1,0"
LEFTOVER = "[Triggers]|Ambush=Nod,<none>,Test,1,1,1,1,0"
UNWINNABLE = "[Events]|Victory=1,36,0,0"
NO_DEFEAT = "Defeat=1,0,0,0,0,0,0,0,A"
LOCK = "[Actions]|Ambush=1,46,0,0,0,0,0,0,A|"


@pytest.fixture
def text_of(tmp_path, game, monkeypatch):
    def text_of(maps, *flags):
        for name, rows in maps.items():
            Path(name).write_text(mission(rows.replace("|", "\n")))
        return openrts("check", *maps, "--game", game, "-j", 1, *flags).stdout

    monkeypatch.chdir(tmp_path)
    return text_of


def many(section, row):
    return f"[{section}]|" + "".join(row.format(n=number) + "|" for number in range(10, 40))


TRIGGERS = many("Triggers", "T{n}=GDI,<none>,T{n},0,1,1,1,0") + many("Tags", "G{n}=0,G{n},T{n}")
WAVES = many("Triggers", "T{n}=GDI,<none>,Wave {n},1,1,1,1,0") + many("Tags", "G{n}=0,G{n},T{n}")
WAVES += many("Events", "T{n}=1,13,0,{n}") + many("Actions", "T{n}=1,7,1,Raiders,0,0,0,0,A")
HOUSES = (
    "[Houses]|2=Mutants|" + many("Events", "T{n}=2,11,0,2,13,0,{n}") + "Victory=1,1,0,2|[CellTags]|44040=VictoryTag"
)


@pytest.mark.parametrize(
    ("rows", "rule"),
    [
        (many("Units", "{n}=Nod,KART,256,{n},60,64,Guard,None,0,-1,0,-1,1,1"), "missing-type"),
        (many("Units", "{n}=Nod,KART{n},256,{n},60,64,Guard,None,0,-1,0,-1,1,1"), "missing-type"),
        (TRIGGERS + many("Events", "T{n}=1,8,0,10000000"), "stray-event-value"),
        (TRIGGERS + many("Events", "T{n}=1,13,0,1m30"), "misread-number"),
        (WAVES, "never-enabled"),
        (TRIGGERS + HOUSES, "house-list"),
    ],
)
def test_one_cause_is_one_short_finding_and_json_keeps_each_row(text_of, rows, rule):
    flags = "--ignore", "empty-trigger,off-map,outside-playable-area"
    text = text_of({"a.map": rows}, *flags)
    assert [line.rpartition(" ")[2] for line in text.splitlines() if line.startswith("a.map:")] == [f"[{rule}]"]
    assert len(text.splitlines()) < 18
    assert len(json.loads(text_of({"a.map": rows}, *flags, "--format", "json"))["files"][0]["findings"]) >= 30


def test_a_folder_has_its_errors_first_and_ends_with_counts(text_of):
    text = text_of({"a.map": DISABLED, "b.map": DISABLED, "c.map": LEFTOVER, "d.map": UNWINNABLE})
    assert text.startswith("d.map:")
    assert (text.count("[never-enabled]"), text.count("Also in b.map:"), text.count("c.map")) == (1, 1, 0)
    assert text.endswith(
        "Errors  Warnings  Notes  Rule\n"
        "     1         .      .  cannot-win\n"
        "     .         2      1  never-enabled\n\n"
        "Errors  Warnings  Notes  Worst files\n"
        "     1         .      .  d.map\n"
        "     .         1      .  a.map\n"
        "     .         1      .  b.map\n\n"
        "Checked 4 maps: 1 error, 2 warnings, 1 note. Add --notes to see the notes.\n"
    )


@pytest.mark.parametrize(
    ("count", "flags", "shown"),
    [
        (1, [], True),
        (1, ["--no-notes"], False),
        (2, [], False),
        (2, ["--notes"], True),
        (2, ["--fail-on", "note"], True),
        (2, ["--select", "never-enabled"], True),
    ],
)
def test_notes_are_shown_on_request(text_of, count, flags, shown):
    text = text_of({f"{number}.map": LEFTOVER for number in range(count)}, *flags)
    assert (": note [" in text) == shown


def test_a_fault_of_a_base_map_is_told_once(text_of):
    Path("easy.map").write_text("[INISystem]\nBasedOn=hard.map\n")
    text = text_of({"hard.map": DISABLED}, "easy.map")
    assert (text.count("hard.map:"), text.splitlines()[-1]) == (1, "Checked 2 maps: 0 errors, 1 warning, 0 notes.")


def test_no_selection_hides_an_unreadable_pack(tmp_path, game):
    (tmp_path / "a.map").write_text(mission("[IsoMapPack5]\n1=BAAAIP////8="))
    assert openrts("check", tmp_path / "a.map", "--game", game, "--select", "no-tag").exit_code == 2


@pytest.mark.parametrize(
    ("rule", "rows", "severity"),
    [
        ("off-map", "[Structures]|0=Nod,HUT,256,5,4,0,None|[HUT]|LightIntensity=0.2", NOTE),
        ("off-map", "[Structures]|0=Nod,HUT,256,5,4,0,None|[HUT]|Insignificant=yes", NOTE),
        ("off-map", "[Structures]|0=Nod,HUT,256,5,4,0,AmbushTag|[HUT]|Insignificant=yes", WARNING),
        ("off-map", "[Structures]|0=Nod,HUT,256,5,4,0,None", WARNING),
        ("cannot-lose", f"{LOCK}{NO_DEFEAT}|[Events]|Victory=1,13,0,90", NOTE),
        ("cannot-lose", f"[Actions]|{NO_DEFEAT}|[Units]|0=Neutral,CART,256,45,47,64,Guard,None", NOTE),
        ("cannot-lose", f"[Actions]|{NO_DEFEAT}|[Events]|Victory=1,13,0,90", WARNING),
        ("input-never-unlocked", f"{LOCK}[Events]|Victory=1,13,0,90", NOTE),
        ("input-never-unlocked", f"{LOCK}Defeat=1,56,0,0,0,0,0,0,A|[Events]|Defeat=1,13,0,60|Victory=1,36,0,0", NOTE),
        ("input-never-unlocked", f"{LOCK}[Events]|Victory=1,13,0,1800", WARNING),
        ("input-never-unlocked", f"{LOCK}{NO_DEFEAT}", WARNING),
        ("house-list", "[Houses]|0=Nod|1=GDI", NOTE),
    ],
)
def test_what_does_no_harm_is_a_note(found, rule, rows, severity):
    assert [finding.severity for finding in found(rule, rows.replace("|", "\n"))] == [severity]


@pytest.mark.parametrize(
    ("value", "engine", "count"),
    [
        (10_000_000, "ts", 1),
        (10_000_000, "cncnet", 1),
        (10_000_000, "opents", 0),
        (1_000_000, "ts", 0),
        (1200, "ts", 0),
    ],
)
def test_a_stray_value_is_held_to_its_one_report(found, value, engine, count):
    assert len(found("stray-event-value", f"[Events]\nAmbush=1,8,0,{value}", engine=engine)) == count
