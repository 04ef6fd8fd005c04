"""Where the offer that names an event comes from, and which events can never meet in one trigger."""

from collections.abc import Sequence

from openrts.scenario.parameters import Call
from openrts.scenario.specs import Spec

# The tables say where a tag may ride. For these events that is not where the offers arrive.
_OFFERED_AT = {
    "discovered_by_player": frozenset({"object"}),
    "attacked": frozenset({"object", "house"}),
    "zone_entry": frozenset({"cell"}),
}


def offered_at(event: Spec) -> frozenset[str]:
    """For an event that needs an offer of its own."""
    return _OFFERED_AT.get(event.slug, event.attaches)


def clashing_moments(events: Sequence[Call], *, persistent: bool) -> list[Call]:
    """Events that each need an offer of their own and can't be remembered, if there are two that differ."""
    fleeting: dict[str, Call] = {}
    always_remembering = persistent
    remembering_for: set[str] = set()
    for call in reversed(events):
        spec = call.spec
        if spec.starts_remembering:
            always_remembering |= not spec.needs_own_offer
            remembering_for.add(spec.slug)
        remembered = spec.can_be_remembered and (always_remembering or spec.slug in remembering_for)
        if spec.needs_own_offer and not spec.never_offered and not remembered:
            fleeting[spec.slug] = call
    return list(reversed(fleeting.values())) if len(fleeting) > 1 else []
