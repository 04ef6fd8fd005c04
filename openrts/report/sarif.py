"""Findings as SARIF 2.1.0, which code-scanning services and editors read."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from openrts import __version__
from openrts.checks import Finding, Report
from openrts.checks.catalog import Rule, rules_of
from openrts.report.findings import skip_notices
from openrts.terminal import inert

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def findings_sarif(reports: Sequence[Report], command: str = "check") -> str:
    notices = [{"level": "note", "message": {"text": notice}} for notice in skip_notices(reports)]
    run = {
        "tool": {
            "driver": {"name": "openrts", "version": __version__, "rules": list(map(_rule, rules_of(command).values()))}
        },
        "invocations": [
            {"executionSuccessful": not any(each.refusal for each in reports), "toolExecutionNotifications": notices}
        ],
        "results": [result for report in reports for result in _results(report)],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(rule: Rule) -> dict[str, object]:
    explanation = " ".join(rule.explanation.split())
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": explanation},
        "help": {"text": f"{explanation} {rule.fix}"},
        "defaultConfiguration": {"level": str(rule.severity)},
    }


def _results(report: Report) -> Iterator[dict[str, object]]:
    seen: Counter[Hashable] = Counter()
    for finding in report.findings:
        seen[finding.path, finding.identity] += 1
        yield _result(finding, seen[finding.path, finding.identity])


def _result(finding: Finding, occurrence: int) -> dict[str, object]:
    """GitHub knows a result again by `primaryLocationLineHash` alone, so each finding on a row needs its own."""
    play = finding.play and _uri(finding.play)
    region = {"startLine": finding.line, "snippet": {"text": inert(finding.text)}}
    identity = hashlib.sha256(json.dumps(finding.identity).encode()).hexdigest()[:32]
    return {
        "ruleId": finding.rule,
        "level": str(finding.severity),
        "message": {"text": _plain(f"{finding.message} Fix: {finding.fix}")},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": _uri(finding.path)}, "region": region}}],
        "partialFingerprints": {"row/v1": identity, "primaryLocationLineHash": f"{identity[:16]}:{occurrence}"},
    } | ({} if finding.proved is None else {"properties": {"proved": finding.proved, "play": play}})


def _plain(text: str) -> str:
    """In a message, square brackets would start a link and braces a placeholder."""
    return re.sub(r"[][\\]", r"\\\g<0>", inert(text)).replace("{", "{{").replace("}", "}}")


def _uri(path: Path) -> str:
    """The path is relative to the working folder where it can be, as a service then finds it in its checkout."""
    path = path.absolute()
    if path.is_relative_to(Path.cwd()):
        return quote(path.relative_to(Path.cwd()).as_posix(), errors="surrogateescape")
    return path.as_uri()
