"""What a playtest has explored, in words. It stands under the findings, so that silence is not taken for safety."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from openrts.checks import Report
from openrts.english import counted, listed
from openrts.playtesting import Coverage, PlaytestReport
from openrts.report.findings import workflow_command
from openrts.terminal import inert

_WIDTH = 116


def coverage_text(reports: Sequence[Report]) -> str:
    """One map has all the details, and several have a line each."""
    played = [each for each in reports if isinstance(each, PlaytestReport)]
    if len(played) == 1:
        return "\n".join(
            textwrap.fill(inert(line), _WIDTH, subsequent_indent="  ") for line in _details(played[0].coverage)
        )
    width = max((len(inert(str(each.path))) for each in played), default=0)
    return "\n".join(f"{inert(str(each.path)):<{width}}  {_outline(each.coverage)}" for each in played)


def coverage_github(reports: Sequence[Report]) -> str:
    """Return a workflow command for each map. It is one line, so no name from a map can begin another."""
    played = (each for each in reports if isinstance(each, PlaytestReport))
    return "\n".join(workflow_command("notice", "coverage", each.path, 1, *_details(each.coverage)) for each in played)


def _details(coverage: Coverage) -> Iterator[str]:
    stages = counted(coverage.stages, "stage")
    yield f"Played {'; '.join(coverage.starts) or 'nothing'}, through {stages}, in {coverage.seconds:.0f} s."
    if coverage.tried:
        yield f"Tried: {_counts(coverage.tried)}."
    yield from (f"{caveat[0].upper()}{caveat[1:]}, so {meaning}." for caveat, meaning in _caveats(coverage))
    if coverage.untried:
        yield f"Left untried: {_counts(coverage.untried)}."
    never = f" These could fire, but never did: {listed(coverage.unfired.values())}." if coverage.unfired else ""
    yield f"{_share(coverage)} in some run.{never}"


def _outline(coverage: Coverage) -> str:
    tries = f"{sum(coverage.tried.values()):>5,} tries"
    return "; ".join([f"{tries}, {_share(coverage)}", *(caveat for caveat, _ in _caveats(coverage))])


def _caveats(coverage: Coverage) -> Iterator[tuple[str, str]]:
    """Yield each thing that limits what silence means, with the limit."""
    if not coverage.is_mission:
        yield "it is a multiplayer map", "only its triggers were tried, and no way to win"
    elif not coverage.is_won:
        yield "no way to win was found", "the later stages are unexplored, and only proved dead ends are reported"
    if coverage.ran_out_of_time:
        yield "time ran out", "more --seconds may find more"
    if coverage.starts_left_out:
        yield f"it left out {counted(coverage.starts_left_out, 'set')} of globals", "some starts are unexplored"
    if coverage.unreplayed:
        yield f"it dropped {counted(coverage.unreplayed, 'suspicion')} that didn't replay", "a fault may be missing"
    if coverage.unsupported:
        yield f"the simulator can't carry out {listed(coverage.unsupported)}", "the game may go differently"


def _share(coverage: Coverage) -> str:
    return f"{len(coverage.fired)} of {counted(len(coverage.fired) + len(coverage.unfired), 'live trigger')} fired"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} ({number:,})" for kind, number in counts.items())
