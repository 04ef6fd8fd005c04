import pytest

from openrts.checks import check
from openrts.scenario import load_scenario
from openrts.scenario.engines import load_engine
from tests.checks.maps import COUNTRIES, laid_over, make_game, mission


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    return make_game(tmp_path_factory.mktemp("game"))


@pytest.fixture
def load(tmp_path, game):
    """The small sound mission, with some rows laid over it."""

    def load(rows="", **options):
        path = tmp_path / "mission.map"
        has_countries = load_engine(options.get("engine") or "ts").profile.country_key
        path.write_text(laid_over(mission(COUNTRIES if has_countries else ""), rows), encoding="utf-8")
        return load_scenario(path, **{"game": game, "verify_packs": False} | options)

    return load


@pytest.fixture
def found(load):
    def found(rule, rows, **options):
        findings = check(load(rows, **options), select=[rule])
        assert {finding.rule for finding in findings} <= {rule}, findings
        return findings

    return found
