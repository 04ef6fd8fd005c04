"""The map uses what only Ares or Phobos has.

Players who lack the extension get a map that loads, with events that count as satisfied and actions that do nothing.
This lists what needs each extension. Keys that an extension adds to the rules are not looked at.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.unknown import uses_beyond
from openrts.english import listed

SEVERITY = Severity.NOTE
FIX = "Tell the map's players so, or do without it."
EXAMPLE = """
 ; with --engine ares
 [Actions]
-Ambush=1,11,4,NOSTR:Here they come,0,0,0,0,A
+Ambush=1,11,4,Mission:Hello,0,0,0,0,A
"""


def find(survey: Survey) -> Iterator[Problem]:
    engine, told = survey.scenario.engine, set[str]()
    while engine.extension and (parent := engine.parent):
        uses = {words: row for words, row in uses_beyond(survey, parent).items() if words not in told}
        if uses:
            first = min(uses.values(), key=lambda row: row.line)
            yield Problem(first, f"the map needs {engine.extension} for {listed(uses)}.")
        told.update(uses)
        engine = parent
