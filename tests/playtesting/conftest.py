import pytest

from openrts import load_scenario, playtest
from openrts.formats.playfile import read_play
from openrts.sim.play.expectations import run_play
from tests.builders import write
from tests.checks.conftest import game, load
from tests.checks.maps import RULES, mission

__all__ = ["game", "load"]

PLENTY = 600  # seconds, so that a slow machine finds the same


@pytest.fixture
def played(tmp_path):
    """Playtest the sound mission with some rows laid over it, and replay each finding from its file."""

    def play(rows="", *, select=(), **options):
        scenario = load_scenario(write(tmp_path / "test.map", mission(rows)), rules=[RULES], **options)
        report = playtest(scenario, seconds=PLENTY, select=select)
        assert not report.coverage.unreplayed
        for finding in report.findings:
            finding.write(file := tmp_path / "finding.play.toml")
            written = read_play(file)
            assert run_play(scenario, written).passed
            assert not {order.do for order in written.orders} & {"set", "clear", "protect"}
        return report

    return play
