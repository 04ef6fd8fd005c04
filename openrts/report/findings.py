"""Findings for people, for scripts and for GitHub's annotations."""

import json
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from openrts.checks import Finding, Report, Severity
from openrts.english import counted, listed
from openrts.report.grouping import FindingGroup, grouped
from openrts.terminal import inert

_COLORS = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.NOTE: "cyan"}
_WIDTH = 116
_LONGEST_ROW = 100
_MOST_TOLD = 3  # rules under one cause
_MOST_QUOTED = 3  # rows of one rule
_MOST_RANKED = 5


def findings_text(reports: Sequence[Report], *, notes: bool = True, command: str = "check") -> str:
    """Tell each cause once, with the errors first. `click.echo` drops the colours off a terminal."""
    groups = grouped(reports)
    copies: dict[object, list[FindingGroup]] = {}
    for group in sorted(groups, key=lambda each: each.severity.rank):
        if group.is_told and (notes or group.severity is not Severity.NOTE):
            copies.setdefault(group.likeness, []).append(group)
    blocks = ["\n".join(_group_lines(first, others)) for first, *others in copies.values()]
    if len(reports) > 1:
        blocks += filter(None, (_by_rule(groups), _worst_files(groups)))
    summary = _summary(reports, (group.severity for group in groups), command)
    is_hiding = not notes and any(group.severity is Severity.NOTE for group in groups)
    return "\n\n".join([*blocks, summary + " Add --notes to see the notes." * is_hiding])


def _group_lines(group: FindingGroup, copies: Sequence[FindingGroup]) -> Iterator[str]:
    lead = group.lead
    proof = {None: "", True: ", proved", False: ", not proved"}[lead.proved]
    severity = click.style(group.severity, fg=_COLORS[group.severity], bold=True)
    yield f"{click.style(inert(f'{lead.path}:{lead.line}'), bold=True)}: {severity} [{lead.rule}]{proof}"
    by_rule = list(group.by_rule.values())
    for first, *rest in by_rule[:_MOST_TOLD]:
        yield _wrapped(first.message + ("" if first is lead else f" [{first.rule}]"))
        rows = list({(each.path, each.line): each for each in (first, *rest) if each.text}.values())
        quoted = rows if len(rows) <= _MOST_QUOTED else rows[:1]
        yield from (_quoted(each, lead) for each in quoted)
        if more := rows[len(quoted) :]:
            places = listed(_place(each, lead) for each in more)
            yield _wrapped(f"The same goes for {counted(len(more), 'more row')}, on lines {places}.")
    if untold := by_rule[_MOST_TOLD:]:
        yield _wrapped(f"It also leads to {listed(f'{each[0].rule} ({len(each)})' for each in untold)}.")
    if copies:
        yield _wrapped(f"Also in {_places(each.lead for each in copies)}.")
    yield _wrapped(f"Fix: {lead.fix}")
    if lead.play:
        yield inert(f"  Play file: {lead.play}")


def _wrapped(text: str) -> str:
    text = f"  {inert(text)}"
    return text if len(text) <= _WIDTH else textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _place(finding: Finding, lead: Finding) -> str:
    return str(finding.line) if finding.path == lead.path else f"{finding.path.name}:{finding.line}"


def _places(findings: Iterable[Finding]) -> str:
    lines: dict[Path, list[str]] = {}
    for finding in findings:
        lines.setdefault(finding.path, []).append(str(finding.line))
    return "; ".join(f"{path.name}:{', '.join(numbers)}" for path, numbers in lines.items())


def _quoted(finding: Finding, lead: Finding) -> str:
    text = finding.text.strip()
    text = text if len(text) <= _LONGEST_ROW else f"{text[: _LONGEST_ROW - 3]}..."
    section = f"[{finding.section}] " if finding.key and not text.startswith("[") else ""
    return click.style(inert(f"  {_place(finding, lead):>6} | {section}{text}"), dim=True)


def _by_rule(groups: Sequence[FindingGroup]) -> str:
    return _table("Rule", _ranked((group.lead.rule, group.severity) for group in groups))


def _worst_files(groups: Sequence[FindingGroup]) -> str:
    grave = {group.lead.path for group in groups if group.severity is not Severity.NOTE}
    ranked = _ranked((str(group.lead.path), group.severity) for group in groups if group.lead.path in grave)
    return _table("Worst files", ranked[:_MOST_RANKED])


def _ranked(marks: Iterable[tuple[str, Severity]]) -> list[tuple[str, list[int]]]:
    """Count each name's errors, warnings and notes, and put those with the most of the gravest first."""
    counts: dict[str, list[int]] = {}
    for name, severity in marks:
        counts.setdefault(name, [0] * len(Severity))[severity.rank] += 1
    return sorted(counts.items(), key=lambda pair: ([-count for count in pair[1]], pair[0]))


def _table(heading: str, rows: Sequence[tuple[str, list[int]]]) -> str:
    layout = "{:>6}  {:>8}  {:>5}  {}"
    head = click.style(layout.format("Errors", "Warnings", "Notes", heading), bold=True)
    lines = [layout.format(*(f"{count:,}" if count else "." for count in counts), inert(name)) for name, counts in rows]
    return "\n".join([head, *lines]) if rows else ""


def findings_summary(reports: Sequence[Report], command: str = "check") -> str:
    """This counts each row, for a form that lists each."""
    return _summary(reports, (finding.severity for report in reports for finding in report.findings), command)


def _summary(reports: Sequence[Report], severities: Iterable[Severity], command: str) -> str:
    counts, maps = Counter(severities), sum(report.is_map for report in reports)
    found = ", ".join(counted(counts[severity], severity) for severity in Severity) if counts else "nothing found"
    others = counted(len(reports) - maps, "other file" if maps else "file")
    files = counted(maps, "map") if maps == len(reports) else f"{counted(maps, 'map')} and {others}" if maps else others
    waived = sum(report.waived for report in reports)
    return f"{command.title()}ed {files}: {found}{f' ({waived} more waived or known)' if waived else ''}."


def reading_notices(reports: Sequence[Report]) -> Iterator[str]:
    """Say once what had to be assumed. What doesn't hold for every map that was read names those that it holds for."""
    maps = [report for report in reports if report.is_map and not report.refusal]
    for notice in dict.fromkeys(notice for report in reports for notice in report.notices):
        names = [report.path.name for report in maps if notice in report.notices]
        yield f"{listed(names)}: {notice}" if 0 < len(names) < len(maps) else notice


def skip_notices(reports: Sequence[Report]) -> Iterator[str]:
    """One line for each thing that some rules had to do without."""
    for lack in sorted({lack for report in reports for lack in report.skipped.values()}):
        rules = sorted({rule for report in reports for rule, own in report.skipped.items() if own == lack})
        maps = sum(report.is_map and lack in report.skipped.values() for report in reports)
        where = f" on {counted(maps, 'map')}" if maps and len(reports) > 1 else ""
        yield f"Skipped in whole or in part{where}, for lack of {lack}: {', '.join(rules)}."


def findings_json(reports: Sequence[Report]) -> str:
    return json.dumps({"files": [report.as_dict() for report in reports]}, indent=2)


def findings_github(reports: Sequence[Report], command: str = "check") -> str:
    """Workflow commands, which a run of GitHub Actions shows on the lines of a pull request."""
    lines = []
    for finding in (finding for report in reports for finding in report.findings):
        level = "notice" if finding.severity is Severity.NOTE else finding.severity
        text = finding.message, f"Fix: {finding.fix}"
        lines.append(workflow_command(level, finding.rule, finding.path, finding.line, *text))
    return "\n".join([*lines, findings_summary(reports, command)])


def workflow_command(level: str, title: str, path: Path, line: int, *text: str) -> str:
    file = _command_text(path.as_posix()).replace(":", "%3A").replace(",", "%2C")
    return f"::{level} file={file},line={line},title={title}::{'%0A'.join(map(_command_text, text))}"


def _command_text(text: str) -> str:
    return inert(text).replace("%", "%25")
