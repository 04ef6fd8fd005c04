"""What `solve` and `playtest` cost, apart from the frames that they play."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from openrts import load_scenario
from openrts.formats.play import Play
from openrts.playtesting.deeds import deeds
from openrts.playtesting.mishaps import losses
from openrts.playtesting.testbed import Sightings, Testbed
from tools.bench.campaigns import Campaign
from tools.bench.maps import TRIGGERS, plotted_map
from tools.bench.measuring import Board, cpu_seconds, measure, openrts

_SECONDS = 20


def bench(campaigns: Sequence[Campaign], scratch: Path, board: Board) -> None:
    board.heading("Searching")
    for campaign in campaigns:
        path = campaign.largest.path
        commands = {"solve": ["--strict", "--jobs", 1], "playtest": []}
        with ThreadPoolExecutor() as pool:
            runs = {
                name: pool.submit(measure, *openrts(name, path, "--seconds", _SECONDS, *options))
                for name, options in commands.items()
            }
        for name, run in runs.items():
            board.note(f"peak memory of {name} on {path.name} (MB)", run.result().megabytes, most=800)

    once, tenfold = (time_analysis(plotted_map(scratch / "plot.map", scale), tries=3) for scale in (1, 10))
    aside = f"{tenfold:.2f} s for {10 * TRIGGERS:,} against {once:.3f}"
    board.note("playtest's analysis, ten times the triggers: times the cost", tenfold / once, most=15, aside=aside)


def time_analysis(path: Path, tries: int) -> float:
    """Time all that `playtest` works out about one stage of a mission, from the graph of causes on."""
    scenarios = iter([load_scenario(path) for _ in range(tries)])

    def analyse() -> None:
        bed = Testbed(next(scenarios), Play(), lambda: None, Sightings())
        bed.stakes.stage_of(bed.situation())
        outlook = bed.outlook()
        if not (list(deeds(bed, outlook)) and losses(bed, outlook)):
            raise SystemExit(f"playtest found nothing to try on {path.name}, so its time would say nothing")

    return cpu_seconds(analyse, tries=tries)
