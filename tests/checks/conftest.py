import pytest

from openrts.checks import check
from openrts.scenario import load_scenario
from tests.checks.maps import make_game, mission


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    return make_game(tmp_path_factory.mktemp("game"))


@pytest.fixture
def load(tmp_path, game):
    """The small sound mission, with some rows laid over it."""

    def load(rows="", **options):
        path = tmp_path / "mission.map"
        path.write_text(mission(rows), encoding="utf-8")
        return load_scenario(path, **{"game": game, "verify_packs": False} | options)

    return load


@pytest.fixture
def found(load):
    def found(rule, rows, **options):
        findings = check(load(rows, **options), select=[rule])
        assert {finding.rule for finding in findings} <= {rule}, findings
        return findings

    return found
