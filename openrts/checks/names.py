"""Some keys of the rules name a label, sounds or countries, which stand in lists and need no section of their own."""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.wording import nearest
from openrts.formats.ini import Row
from openrts.formats.values import optional_name
from openrts.scenario.catalogs import catalog_title
from openrts.scenario.rules import Rules


def _label(rules: Rules, row: Row, severity: Severity | None) -> Iterator[Problem | Gap]:
    if rules.strings.get(row.value) is not None:
        return
    lack = f"{row.key} of {row.section} is {row.value}, which is not in {rules.profile.files['Strings']}"
    message = f"{lack}, so the player reads MISSING:'{row.value}'."
    cause = "labels of what nobody builds" if severity is Severity.NOTE else f"missing text {row.value}"
    yield Problem(row, message, severity, cause=cause) if rules.strings.is_whole else Gap.LISTS


def _sounds(rules: Rules, row: Row, severity: Severity | None) -> Iterator[Problem | Gap]:
    known = rules.media("sound")
    for name in (name for name in _names(row) if name not in known):
        lack = f"{row.key} of {row.section} has {name}, which is not in {catalog_title(rules.profile, 'sound')}"
        message = f"{lack}, so nothing is heard."
        yield Problem(row, message, severity, cause=f"missing sound {name}") if known else Gap.LISTS


def _countries(rules: Rules, row: Row, severity: Severity | None) -> Iterator[Problem | Gap]:
    for name in (name for name in _names(row) if not rules.country_named(name)):
        lack = f"{row.key} of {row.section} has {name}, which is no country{nearest(name, rules.countries)}"
        yield Problem(row, f"{lack}, so it counts for nothing.", severity, cause=f"no country {name}")


def _names(row: Row) -> Iterator[str]:
    return filter(optional_name, map(str.strip, row.fields))


# For each such kind in a game's definitions.ini, what judges a row.
NAME_CHECKS = {"text": _label, "sound": _sounds, "country": _countries}
