"""A trigger that is named as a test is enabled, and changes the game.

Its name, its ID or its tag's name has a word such as debug or cheat, or begins or ends with one such as test. It is a
warning if the trigger fires with time alone. One that waits for something else is a note. As a story may well have a
test in it, that takes a word such as debug, or an action that a cheat would have. With such an action and nothing to
wait for, the word test counts anywhere in the name.
"""

import re
from collections.abc import Iterator

from openrts.checks.findings import Problem, Severity
from openrts.checks.survey import Survey
from openrts.checks.wording import named, words_of
from openrts.english import listed
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import Call

SEVERITY = Severity.WARNING
FIX = "Disable or delete the trigger before the map is released, or give it a name that says what it is for."
EXAMPLE = """
 [Triggers]
-Ambush=Nod,<none>,DEBUG early raid,0,1,1,1,0
+Ambush=Nod,<none>,DEBUG early raid,1,1,1,1,0
"""
_SURELY = re.compile(
    r"\b(debug\w*|dbg|cheats?|todo|(delete|remove) (me|this|later|before)|for test\w*|test only|insta(nt)? ?win)\b"
)
_LIKELY = re.compile(r"^[\W\d]*(test(ing)?|te?mp|dev|skip)\b|\b(test(ing)?|te?mp)[\W\d]*$", re.MULTILINE)
_MAYBE = re.compile(r"\b(test\w*|skip)\b")


def find(survey: Survey) -> Iterator[Problem]:
    for trigger in survey.scenario.triggers.values():
        if trigger.disabled or not survey.flow.may(trigger):
            continue
        written = trigger.name, trigger.id, *(tag.name for tag in survey.graph.tags_of(trigger)[:1])
        names = "\n".join(map(words_of, written))
        is_sure, is_likely, is_possible = (each.search(names) for each in (_SURELY, _LIKELY, _MAYBE))
        if not (is_sure or is_likely or is_possible):
            continue
        actions = [each for each in survey.wiring.actions[trigger.id] if each.spec.changes_game or each.arguments]
        is_unprompted, is_cheat = survey.stakes.is_unprompted(trigger), any(map(_is_a_cheat, actions))
        if actions and (is_sure or (is_likely and (is_unprompted or is_cheat)) or (is_unprompted and is_cheat)):
            when = listed(map(survey.words, survey.wiring.events[trigger.id]))
            message = (
                f"{named(trigger)} is named as a test but is enabled. It fires when {when}: {survey.words(actions[0])}."
            )
            yield Problem(trigger.row, message, None if is_unprompted else Severity.NOTE)


def _is_a_cheat(action: Call) -> bool:
    spec = action.spec
    return spec.has(Effect.WINS, Effect.GIVES_CREDITS) or "global" in spec.writes or spec.family == "reveal_map"
