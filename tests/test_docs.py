"""The README and the docs are run, each page from top to bottom in a folder that has a copy of maps/ and examples/.

A `console` block's commands must print what follows them, where `...` stands for anything. In an `sh` block,
each call of openrts must work, and in `yaml` it must parse. A comment on the line above a block says what else to do
with it: `file: NAME` saves it, `edit: NAME` applies it as a diff, and `not run` only parses its calls.
"""

import re
import shlex
import shutil
import tomllib
from itertools import takewhile
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from openrts import batch
from openrts.analysis.causes import wiring
from openrts.checks.rules import win_routes_differ
from openrts.cli import COMMANDS, main
from openrts.formats import limits
from openrts.formats.playfile import read_play
from openrts.formats.settings import read_settings
from openrts.sim.play import orders
from openrts.sim.state import ground
from openrts.sim.systems import setup
from openrts.sim.systems.teams import raising, reinforcements
from openrts.triggers import logic, springing
from tests.builders import write

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TESTED_ELSEWHERE = {"generic.md", "why.md"}
BLOCK = re.compile(r"^(?:<!-- (.*?) -->\n\n?)?```(\w*)\n((?s:.*?))^```$", re.MULTILINE)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def arguments_of(line):
    """Those of a call of openrts, up to any pipe or redirection."""
    return list(takewhile(lambda word: word not in ("|", ">", "&&", "||"), shlex.split(line, comments=True)[1:]))


def parse(line):
    name, *arguments = arguments_of(line)
    main.get_command(click.Context(main), name).make_context(name, arguments)


def run(line, shown=""):
    result = CliRunner().invoke(main, arguments_of(line), catch_exceptions=False)
    assert result.exit_code < 2, f"{line}\n{result.output}"
    if shown:
        assert_shows(shown, result.stdout)


def assert_shows(shown, printed):
    shown, printed = (text.replace("\\", "/") for text in (shown, printed))
    pattern = ".*".join(map(re.escape, re.split(r"(?m)^ *\.\.\.\n|\.\.\.", shown)))
    assert re.fullmatch(pattern, printed, re.DOTALL), f"The page shows:\n{shown}\nIt prints:\n{printed}"


def edit(path, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] == sign) for sign in "-+")
    assert text_of(path).count(old) == 1
    write(path, text_of(path).replace(old, new))


def read_toml_block(body):
    is_play_file = tomllib.loads(body).keys() & {"map", "orders", "expect"}
    (read_play if is_play_file else read_settings)(write(Path("block.toml"), body))


@each([page for page in PAGES if page.name not in TESTED_ELSEWHERE and BLOCK.search(text_of(page))])
def test_a_pages_commands_and_code_work(page, tmp_path, monkeypatch):
    for folder in ("maps", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    for comment, language, body in BLOCK.findall(text_of(page)):
        verb, _, name = comment.partition(": ")
        if verb == "file":
            write(Path(name), body)
        elif verb == "edit":
            edit(Path(name), body)
        elif verb == "not run" or language == "yaml":
            for line in re.findall(r"(?m)(?:^|\$ |run: )(openrts .*)", body):
                parse(line)
        elif language == "console":
            for line, shown in re.findall(r"(?m)^\$ (openrts .*)\n((?:(?!\$ ).*\n)*)", body):
                run(line, shown)
        elif language == "sh":
            for line in re.findall(r"(?m)^openrts .*", body):
                run(line)
        elif language == "python":
            exec(compile(body, page.name, "exec"), {"__name__": "__main__"})
        elif language == "toml":
            read_toml_block(body)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", text_of(page)))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", text_of(page)))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        yield (page.parent / target).resolve() if target else page, anchor


@each(PAGES)
def test_a_pages_links_resolve(page):
    broken = [
        (path, anchor) for path, anchor in links(page) if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


@each(PAGES)
def test_the_tools_that_a_page_names_exist(page):
    names = map("".join, re.findall(r"\btools/(\w+)\.py|-m tools\.(\w+)", text_of(page)))
    assert set(names) - {path.stem for path in (ROOT / "tools").iterdir()} == set()


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) - {path for path, _ in links(PAGES[0])} == set()


@each([ROOT / "README.md", ROOT / "docs" / "commands.md"])
def test_every_command_is_listed(page):
    listed = " ".join(re.findall(r"(?m)^\| (`.*?) \|", text_of(page)))
    assert set(COMMANDS) - set(re.findall(r"`(\w+)", listed)) == set()


def test_the_windows_commands_are_the_posix_ones():
    posix, windows = (re.findall(rf"(?m)^{python} (-m venv .*)", text_of(PAGES[0])) for python in ("python3", "py"))
    assert len(posix) == 2
    assert [line.replace("/bin/", "/Scripts/").replace("/", "\\") for line in posix] == windows


def test_the_limits_are_those_of_the_code():
    reading = [value for name, value in vars(limits).items() if name.isupper()]
    running = [
        ground.WIDEST_RADIUS,
        *(setup.MOST_HOUSES, ground.MOST_OBJECTS // 2, logic.MOST_LIVE_TRIGGERS, orders.MOST_IN_ONE_ORDER),
        *(raising.MOST_TEAMS, reinforcements.MOST_OBJECTS_ALIVE, ground.MOST_OBJECTS),
        *(springing.MOST_FIRINGS_IN_A_FRAME, springing._DEEPEST_REENTRY),
    ]
    checking = [wiring._NEAREST_LINKS, win_routes_differ._MOST_ROUTES, batch._MOST_WORKERS]
    stated = re.findall(r"\| ([\d,]+) \|", text_of(ROOT / "docs" / "limits.md"))
    assert stated == [f"{value:,}" for value in reading + running + checking]
