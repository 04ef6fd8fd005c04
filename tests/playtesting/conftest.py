from functools import reduce
from itertools import count

import pytest

from openrts import load_scenario, playtest
from openrts.formats.playfile import read_play
from openrts.playtesting import agenda, session
from openrts.sim.play.expectations import run_play
from tests.builders import write
from tests.checks.conftest import game, load
from tests.checks.maps import RULES, SOUND, laid_over

__all__ = ["game", "load"]

PLENTY = 600  # seconds, so that a slow machine finds the same


@pytest.fixture
def steady_clock(monkeypatch):
    """Let a second pass for each 100 looks at the clock, so that time runs out alike on any machine."""
    looks = count()
    monkeypatch.setattr(agenda, "monotonic", lambda: next(looks) / 100)
    monkeypatch.setattr(session, "compile_kernels", lambda _: 0)


@pytest.fixture
def played(tmp_path):
    """Playtest the sound mission with each overlay laid over it in turn, and replay each finding from its file."""

    def play(*overlays, select=(), **options):
        scenario = load_scenario(
            write(tmp_path / "test.map", reduce(laid_over, overlays, SOUND)), rules=[RULES], **options
        )
        report = playtest(scenario, seconds=PLENTY, select=select)
        assert not report.coverage.unreplayed
        for finding in report.findings:
            finding.write(file := tmp_path / "finding.play.toml")
            written = read_play(file)
            assert run_play(scenario, written).passed
            assert not {order.do for order in written.orders} & {"set", "clear", "protect"}
        return report

    return play
