"""The verdicts of `openrts test`, for people and as JUnit XML."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from openrts.report.timeline import remark_words
from openrts.terminal import inert
from openrts.triggers.trace import game_time

if TYPE_CHECKING:
    from openrts.analysis.trials import Trial, Verdict

_SWEPT = ("seed", "difficulty")


def title(trial: Trial) -> str:
    """With the flags that repeat the run."""
    path = f'"{trial.path}"' if " " in str(trial.path) else str(trial.path)
    return " ".join([path, *(f"--{name} {trial.settings[name]}" for name in _SWEPT if name in trial.settings)])


def details(verdict: Verdict) -> Iterator[str]:
    if verdict.result is None:
        yield verdict.error or ""
        return
    for failure in verdict.result.failures:
        yield f"line {failure.line}: {failure.subject}" if failure.line else failure.subject
        yield f"  expected  {failure.expected}"
        yield f"  actual    {failure.actual}"
    for record in verdict.result.remarks:
        if record.kind != "crash" or not verdict.passed:
            yield f"at {game_time(record.frame)}, {remark_words(record)}"


def trials_text(verdicts: Sequence[Verdict]) -> str:
    lines = []
    for path, group in groupby(verdicts, key=lambda verdict: verdict.trial.path):
        runs = list(group)
        if len(runs) == 1:
            lines += _run_lines(runs[0])
            continue
        endings = Counter(_ending(run) for run in runs)
        passes = sum(run.passed for run in runs)
        tally = ", ".join(f"{count} {ending}" for ending, count in endings.most_common())
        lines.append(f"{'ok   ' if passes == len(runs) else 'FAIL '} {path}: {passes} of {len(runs)} pass ({tally})")
        usual = endings.most_common(1)[0][0]
        lines += [f"  {line}" for run in runs if not run.passed or _ending(run) != usual for line in _run_lines(run)]
    passed = sum(verdict.passed for verdict in verdicts)
    return "\n".join([*map(inert, lines), f"{passed} passed, {len(verdicts) - passed} failed"])


def _ending(verdict: Verdict) -> str:
    return verdict.result.outcome if verdict.result else "not run"


def _run_lines(verdict: Verdict) -> list[str]:
    word = "ok   " if verdict.passed else "FAIL " if verdict.result else "ERROR"
    result = verdict.result
    ending = f" ({result.outcome} at {game_time(result.frames - 1)})" if result and result.outcome != "running" else ""
    return [f"{word} {title(verdict.trial)}{ending}", *(f"        {line}" for line in details(verdict))]


def trials_junit(verdicts: Sequence[Verdict]) -> str:
    errors = sum(verdict.result is None for verdict in verdicts)
    failures = sum(not verdict.passed for verdict in verdicts) - errors
    counts = {"tests": str(len(verdicts)), "failures": str(failures), "errors": str(errors)}
    suites = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(suites, "testsuite", counts, name="openrts")
    for verdict in verdicts:
        name, seconds = _xml_text(title(verdict.trial)), f"{verdict.seconds:.3f}"
        case = ElementTree.SubElement(suite, "testcase", classname="openrts", name=name, time=seconds)
        if lines := [_xml_text(line) for line in details(verdict)]:
            kind = "system-out" if verdict.passed else "failure" if verdict.result else "error"
            ElementTree.SubElement(case, kind, {} if verdict.passed else {"message": lines[0]}).text = "\n".join(lines)
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, encoding="unicode", xml_declaration=True) + "\n"


def _xml_text(text: str) -> str:
    """XML has no way to write the last two characters of the basic plane."""
    return inert(text).replace("\ufffe", r"\ufffe").replace("\uffff", r"\uffff")
