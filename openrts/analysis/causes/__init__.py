"""This package knows what leads to what in a map's logic, and every analysis reads it.

`CauseGraph` is built from the conditions and effects that the tables declare, and says what is written. `Flow` reads
it to say what may happen, from the start or from the `Situation` of a game in progress. Nothing here runs the game.
"""

from openrts.analysis.causes.edges import (
    ANYTHING,
    LOSE,
    TIMER,
    WIN,
    Edge,
    Node,
    NodeKind,
    Outcome,
    Relation,
    Thing,
    node_of,
    outcome_node,
    variable_node,
)
from openrts.analysis.causes.flow import Cut, Flow, Target
from openrts.analysis.causes.graph import CauseGraph
from openrts.analysis.causes.reasons import Cause, Reason
from openrts.analysis.causes.situation import Situation, situation_of

__all__ = [
    "ANYTHING",
    "LOSE",
    "TIMER",
    "WIN",
    "Cause",
    "CauseGraph",
    "Cut",
    "Edge",
    "Flow",
    "Node",
    "NodeKind",
    "Outcome",
    "Reason",
    "Relation",
    "Situation",
    "Target",
    "Thing",
    "node_of",
    "outcome_node",
    "situation_of",
    "variable_node",
]
