"""What a check comes back with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from openrts.formats.errors import InputError
from openrts.formats.ini import Row

UNREADABLE = "unreadable"
RULE_FAILED = "rule-failed"
UNREADABLE_FIX = "Mend the file, or save it again from the editor."
WAIVER_MARK = "openrts:"  # in a comment
_NO_ROW = ("", "", 1, "")  # a section, key, line and text
# Editors number these rows afresh on every save, so only what a row holds can tell it from another.
_RENUMBERED = frozenset(
    {"Units", "Infantry", "Structures", "Aircraft", "Tubes", "Houses", "TeamTypes", "TaskForces", "ScriptTypes"}
)


class Severity(StrEnum):
    ERROR = "error"  # the game crashes or refuses the map, or the mission can't be won
    WARNING = "warning"  # something has no effect, or not the one that it seems to have
    NOTE = "note"

    @property
    def rank(self) -> int:
        """A graver severity has a lower rank."""
        return list(Severity).index(self)


class Gap(StrEnum):
    """A rule yields this in place of a guess. It names the thing that the rule would need."""

    RULES = "the game's rules"
    TERRAIN = "the theater's tile files"
    AI = "the game's AI.ini"
    CAMPAIGNS = "the game's lists of campaigns and stages"
    LISTS = "the game's lists of texts, sounds and the like"


class Problem(NamedTuple):
    """A rule yields this for each fault. `severity` and `fix` are by default the rule's own."""

    row: Row
    message: str
    severity: Severity | None = None
    fix: str | None = None
    cause: str | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """`path`, `section`, `key` and `line` name the row to edit. Texts hold the map's names as they are."""

    rule: str
    severity: Severity
    message: str
    fix: str
    path: Path
    section: str
    key: str  # empty for a section's header
    line: int
    text: str  # the row as written
    trigger: str | None = None  # the ID of the trigger that the row belongs to
    cause: str = ""  # the same for findings that one mistake gives rise to
    # Only a finding of `playtest` has these: whether it rests on more than the solver's word, and its play file.
    proved: bool | None = None
    play: Path | None = None

    @classmethod
    def of_unreadable(cls, error: InputError) -> "Finding":
        message = f"The file can't be used: {error.cause}."
        return cls(UNREADABLE, Severity.ERROR, message, UNREADABLE_FIX, Path(error.path), "", "", error.line or 1, "")

    @classmethod
    def of_breakdown(cls, path: Path, reason: str, rule: str | None = None) -> "Finding":
        """Say that one rule broke down on a file, or else that all the work on it did."""
        fix = "This is a fault in openrts. Please report it"
        if rule is None:
            return cls(
                RULE_FAILED, Severity.ERROR, f"openrts broke down on this file: {reason}.", f"{fix}.", path, *_NO_ROW
            )
        message = f"The rule {rule} broke down on this file, so it may have missed something: {reason}."
        return cls(RULE_FAILED, Severity.WARNING, message, f"{fix}; until then, --ignore {rule}.", path, *_NO_ROW)

    @property
    def identity(self) -> tuple[str, str, str]:
        """This stays the same when lines move and things are renamed."""
        value = self.text.partition("=")[2].partition(";")[0].strip()
        return self.rule, self.section, value if self.section in _RENUMBERED else self.key

    def as_dict(self) -> dict[str, object]:
        return {
            "rule": self.rule,
            "severity": str(self.severity),
            "file": str(self.path),
            "section": self.section,
            "key": self.key,
            "line": self.line,
            "row": self.text,
            "trigger": self.trigger,
            "message": self.message,
            "fix": self.fix,
        } | ({} if self.proved is None else {"proved": self.proved, "play": self.play and str(self.play)})


@dataclass(frozen=True, slots=True)
class Report:
    """This is all that there is to say of one file."""

    path: Path
    findings: tuple[Finding, ...]
    skipped: Mapping[str, str] = field(default_factory=dict)  # rules that left something out, and for lack of what
    notices: tuple[str, ...] = ()
    engine: str | None = None
    waived: int = 0  # findings left out for a waiver or a baseline
    fail_on: Severity | None = Severity.ERROR
    refusal: str | None = None  # the one line that says why the file, or a part of it, can't be read
    is_map: bool = True  # or else one of a game folder's own files
    unselected: frozenset[str] = frozenset()  # the rules that its settings leave out

    @property
    def failed(self) -> bool:
        threshold = self.fail_on
        return threshold is not None and any(finding.severity.rank <= threshold.rank for finding in self.findings)

    def as_dict(self) -> dict[str, object]:
        return {
            "path": str(self.path),
            "engine": self.engine,
            "findings": [finding.as_dict() for finding in self.findings],
            "skipped": [{"rule": rule, "needs": lack} for rule, lack in self.skipped.items()],
            "waived": self.waived,
        }
