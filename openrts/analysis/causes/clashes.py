"""This module finds the events that can never meet in one trigger."""

from collections.abc import Sequence

from openrts.scenario.parameters import Call


def clashing_events(events: Sequence[Call], *, persistent: bool) -> list[Call]:
    """Return the events that each need an offer of their own and can't be remembered, if there are two that differ."""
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
