"""On which difficulties a mission can't come to an end, and why."""

from collections.abc import Iterator

from openrts.analysis.causes import Cause, Outcome, Reason
from openrts.checks.findings import Problem
from openrts.checks.numbering import HOUSE_LIST
from openrts.checks.survey import Survey
from openrts.english import listed
from openrts.formats.values import DIFFICULTIES
from openrts.scenario.meanings import Effect

_STORY_ENDS = 2  # how many clauses are told at each end of a long one


def blocked_outcome(survey: Survey, outcome: Outcome, lead: str) -> Iterator[Problem]:
    if not survey.is_mission or survey.flow.meets_the_unknown:
        return
    stories: dict[str, tuple[tuple[Reason, ...], list[str]]] = {}
    for difficulty in DIFFICULTIES:
        reasons = survey.flow.on(difficulty).why_not(outcome)
        if reasons and reasons[0].cause is not Cause.HOLD:  # `allow-win-held` has those
            stories.setdefault(_story(reasons), (reasons, []))[1].append(difficulty)
    for story, (reasons, difficulties) in stories.items():
        when = "" if len(difficulties) == len(DIFFICULTIES) else f" on {listed(difficulties)}"
        first = reasons[-1]
        cause = survey.cause_of(first.subject) if first.subject else _cause_of_no_ending(survey)
        yield Problem(first.row or survey.top, f"{lead}{when}: {story}.", cause=cause)


def _cause_of_no_ending(survey: Survey) -> str | None:
    endings = survey.actions(Effect.WINS, Effect.LOSES)
    return HOUSE_LIST if any(survey.numbering.in_doubt(call) for _, call in endings) else None


def has_no_ending(survey: Survey) -> bool:
    """Say whether nothing at all is written to win or lose, as on a map for trying things out."""
    return all(
        reasons and reasons[0].is_first and reasons[0].cause is not Cause.HOLD
        for reasons in (survey.flow.why_not(Outcome.WIN), survey.flow.why_not(Outcome.LOSE))
    )


def _story(reasons: tuple[Reason, ...]) -> str:
    """That a trigger never fires goes without saying, since the next reason tells why."""
    clauses = [reason.text for reason in reasons if reason.cause is not Cause.FIRES]
    if len(clauses) > 2 * _STORY_ENDS + 1:
        clauses[_STORY_ENDS:-_STORY_ENDS] = [f"{len(clauses) - 2 * _STORY_ENDS} more causes follow"]
    return "; ".join(clauses)
