"""The map uses what only Ares or Phobos has.

Players who lack the extension get a map that loads, with events that count as satisfied and actions that do nothing.
This lists what needs each extension: events, actions, steps, includes, texts without a label, long lists and high
waypoints. Keys that an extension adds to the rules are not looked at.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.lengths import lists_longer_than
from openrts.checks.survey import Survey
from openrts.checks.unknown import uses_beyond
from openrts.english import listed
from openrts.formats.ini import Row
from openrts.scenario import Scenario
from openrts.scenario.engines import Engine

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
        beyond = uses_beyond(survey, parent) | dict(_past_the_limits(survey.scenario, parent))
        uses = {words: row for words, row in beyond.items() if words not in told}
        if uses:
            first = min(uses.values(), key=lambda row: row.line)
            yield Problem(first, f"the map needs {engine.extension} for {listed(uses)}.")
        told.update(uses)
        engine = parent


def _past_the_limits(scenario: Scenario, engine: Engine) -> Iterator[tuple[str, Row]]:
    count, most = engine.quirks.waypoint_count, engine.longest["list"]
    readable = range(count, scenario.engine.quirks.waypoint_count)
    if waypoint := next((each for each in scenario.waypoints.values() if each.number in readable), None):
        yield f"waypoints past {count - 1}", waypoint.row
    if most < scenario.engine.longest["list"] and (row := next(lists_longer_than(scenario.ini, most), None)):
        yield f"lists of more than {most} characters", row
