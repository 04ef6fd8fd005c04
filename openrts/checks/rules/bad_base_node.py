"""A house's base nodes don't match its `NodeCount`, or one is cut short or off the map.

The game reads the keys from `000` up to one less than `NodeCount`. A gap among them is read as a node with no type.
"""

from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.scenario import cell_words
from openrts.scenario.risks import lacks_nodes

SEVERITY = Severity.WARNING
FIX = "Number the nodes from 000 without gaps, and set NodeCount to their number."
EXAMPLE = """
 [Nod]
-NodeCount=1
+NodeCount=2
 000=HUT,50,50
 001=HUT,50,53
"""
_FIELDS = 3


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    for house in scenario.houses.values():
        count, read = house.section.get_int("NodeCount"), {node.row.key for node in house.nodes}
        if lacks_nodes(house) and (row := house.section.row("NodeCount")):
            message = (
                f"{house.name} has NodeCount={count} but only {len(read)} of those nodes, which can crash the game."
            )
            yield Problem(row, message)
        for row in house.section:
            if len(row.key) == 3 and row.key.isdigit() and row.key not in read:
                yield Problem(row, f"{house.name} has nodes past its NodeCount of {count}, which are never built.")
        for node in house.nodes:
            if len(node.row.fields) < _FIELDS:
                message = f"{house.name}'s {node.type} node lacks its x or its y."
                yield Problem(node.row, message, fix="Write its type, its x and its y.")
            elif node.cell != (0, 0) and not scenario.on_playfield(node.cell):  # at 0,0 the house picks the place
                yield Problem(
                    node.row,
                    f"{house.name}'s {node.type} node is at {cell_words(node.cell)}, off the map.",
                    fix="Move it.",
                )
