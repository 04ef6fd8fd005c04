"""One way to win sets a global for the next mission, and another doesn't.

Globals are all that a campaign carries over. A route counts as setting one if the winning trigger does, or anything
that leads to it, follows from it, or waits for the same things. A route that itself tests or clears the global is
taken to differ on purpose.
"""

from collections.abc import Iterator

from openrts.analysis.causes import WIN, CauseGraph, Node, NodeKind, Relation, node_of, variable_node
from openrts.analysis.causes.graph import spread
from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named
from openrts.scenario import Trigger
from openrts.triggers.words import variable_words

SEVERITY = Severity.WARNING
FIX = "Set the global in this trigger too, before the action that wins."
EXAMPLE = """
 [Actions]
 Victory=2,28,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A
-Ambush=1,1,0,0,0,0,0,0,A
+Ambush=2,28,0,5,0,0,0,0,A,1,0,0,0,0,0,0,A
"""
_MOST_ROUTES = 64  # each costs a walk of the map's logic
_CHOOSES_NEXT_MISSION = (0, 1)  # the game's own two globals, which are there for routes to differ in
_LEADS_ON = (Relation.ENABLES, Relation.FORCES, Relation.SETS, Relation.AWAITS, Relation.RAISES, Relation.RUNS)


def find(survey: Survey) -> Iterator[Problem]:
    scenario = survey.scenario
    graph = survey.graph
    indexes = sorted(int(node.id) for node in graph.nodes if node.kind is NodeKind.GLOBAL)
    if not indexes or not survey.is_mission:
        return
    winners = (graph.things[edge.cause] for edge in graph.causes(WIN, Relation.DECIDES))
    routes = {each.id: each for each in winners if isinstance(each, Trigger) and survey.flow.may(each)}
    if not 1 < len(routes) <= _MOST_ROUTES:
        return
    near = {key: _around(graph, route) for key, route in routes.items()}
    for index in (index for index in indexes if index not in _CHOOSES_NEXT_MISSION):
        variable = variable_node("global", index)
        setting = {edge.cause for edge in graph.causes(variable, Relation.SETS)}
        deliberate = {
            edge.cause for edge in graph.causes(variable, Relation.CLEARS) if edge.cause.kind is NodeKind.TRIGGER
        }
        deliberate |= {edge.effect for edge in graph.effects(variable, Relation.AWAITS_CLEAR)}
        is_tested = graph.effects(variable, Relation.AWAITS, Relation.AWAITS_CLEAR)
        # A global that this mission tests is one of its own workings, unless a winning trigger sets it last of all.
        if is_tested and not setting & {node_of(route) for route in routes.values()}:
            continue
        having = next((routes[key] for key in routes if near[key] & setting), None)
        if having is None:
            continue
        for route in (routes[key] for key in routes if not near[key] & (setting | deliberate)):
            message = (
                f"{named(route)} wins without setting {variable_words(scenario, 'global', index)}, which is set on the "
                f"way to {named(having)}, so the next mission starts differently."
            )
            yield Problem(route.actions_row or route.row, message)


def _around(graph: CauseGraph, route: Trigger) -> set[Node]:
    """Return all that leads to a winning trigger, and all that follows from it or from what sets it off."""
    before = spread([node_of(route)], lambda node: (edge.cause for edge in graph.causes(node, *_LEADS_ON)))
    nearest = {edge.cause for edge in graph.causes(node_of(route), Relation.AWAITS, Relation.FORCES)}
    fellows = spread([node_of(route)], lambda node: _linked_with(graph, node))
    along = {edge.effect for node in before for edge in graph.effects(node, Relation.FORCES, Relation.LINKS)}
    after = spread([*nearest, *fellows], lambda node: (edge.effect for edge in graph.effects(node, *_LEADS_ON)))
    return {*before, *along, *after}


def _linked_with(graph: CauseGraph, node: Node) -> Iterator[Node]:
    yield from (edge.cause for edge in graph.causes(node, Relation.LINKS))
    yield from (edge.effect for edge in graph.effects(node, Relation.LINKS))
