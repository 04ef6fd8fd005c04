"""Finding the rules. A module of `rules` is a rule by being there: nothing else lists it."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING

from openrts.checks import playtest_rules, rules
from openrts.checks.findings import Gap, Problem, Severity

if TYPE_CHECKING:
    from openrts.checks.modsurvey import ModSurvey
    from openrts.checks.survey import Survey

RULE_PACKAGES = {"check": rules, "playtest": playtest_rules}  # by command


def _nothing(_survey: object) -> Iterable[Problem | Gap]:
    return ()


@dataclass(frozen=True, slots=True)
class Rule:
    """`example` is a diff of a map's rows: with the `-` lines the rule fires, and with the `+` lines it doesn't.

    A module has `find` to judge a map, `find_in_mod` to judge a game folder, or both. With `JUDGES_AI`, its `find` is
    also given each AI file of a game folder, as a map with nothing else in it.
    """

    name: str
    severity: Severity  # the usual one: a finding may be graver or milder
    summary: str
    explanation: str
    fix: str
    example: str
    find: Callable[[Survey], Iterable[Problem | Gap]] = _nothing
    find_in_mod: Callable[[ModSurvey], Iterable[Problem | Gap]] = _nothing
    judges_ai: bool = False


def check_rules() -> Mapping[str, Rule]:
    """Return the rules of `check` by name, in alphabetical order."""
    return rules_of("check")


def all_rules() -> Mapping[str, Rule]:
    """Return the rules of every command. One settings file, and one baseline, serve them all."""
    return {name: rule for command in RULE_PACKAGES for name, rule in rules_of(command).items()}


@cache
def rules_of(command: str) -> Mapping[str, Rule]:
    found, package = {}, RULE_PACKAGES[command]
    for listed in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{listed.name}")
        name = listed.name.replace("_", "-")
        summary, _, explanation = (module.__doc__ or "").strip().partition("\n\n")
        found[name] = Rule(
            name,
            module.SEVERITY,
            summary,
            explanation,
            module.FIX,
            module.EXAMPLE.strip("\n"),
            getattr(module, "find", _nothing),
            getattr(module, "find_in_mod", _nothing),
            getattr(module, "JUDGES_AI", False),
        )
    return MappingProxyType(dict(sorted(found.items())))


def rules_matching(patterns: Iterable[str]) -> set[str]:
    """Return the names that patterns such as `missing-*` stand for. A pattern that fits none is a `ValueError`."""
    from difflib import get_close_matches
    from fnmatch import fnmatchcase

    names: set[str] = set()
    for pattern in patterns:
        matches = {name for name in all_rules() if fnmatchcase(name, pattern.lower())}
        if not matches:
            close = get_close_matches(pattern.lower(), all_rules(), 1)
            hint = f"did you mean {close[0]}?" if close else "`openrts rule` lists them"
            raise ValueError(f"there is no rule {pattern!r}: {hint}")
        names |= matches
    return names


def chosen_names(command: str, select: Iterable[str], ignore: Iterable[str]) -> set[str]:
    """A selection that has only another command's rules leaves all of this one's."""
    own = rules_of(command).keys()
    return ((rules_matching(select) & own) or set(own)) - rules_matching(ignore)
