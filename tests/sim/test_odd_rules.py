"""A stranger's map may give any figure to any key. The systems must play on, and keep their books."""

import random

import pytest

from openrts import Game, load_scenario
from openrts.formats.playfile import read_play
from tests.sim.arena import MAPS, assert_consistent

CASES = [path for path in sorted((MAPS / "manual").glob("*.play.toml")) if "object-rules.ini" in path.read_text()]
KEYS = {
    "General": """CrewEscape SurvivorRate SurvivorDivisor VeteranRatio VeteranCap VeteranArmor VeteranCombat VeteranROF
        VeteranSpeed VeteranSight RepairRate RepairStep RepairPercent URepairRate IRepairRate IRepairStep TiberiumHeal
        HarvesterLoadRate HarvesterDumpRate TiberiumNearScan TiberiumFarScan VeinDamage BuildSpeed MultipleFactory
        MinProductionSpeed""",
    "CombatDamage": "ExpSpread",
    "Greenery": "Value Power Growth GrowthPercentage Spread SpreadPercentage",
    "REAPER": "Storage",
    "MILL": "Storage",
    "KEG": "CollateralDamageCoefficient",
    "CADET": "Cost",
    "HIKER": "Cost BuildLimit",
    "WELL": "ProduceCashAmount ProduceCashDelay ProduceCashBudget",
    "SALVE": "Range ROF",
    "EAR": "CloakRadiusInCells",
    "Normal": "RepairDelay",
}
FIGURES = (0, -1, 1, 2**31 - 1, -(2**31), "0.0001")


def play_with_odd_rules(path, folder, seed):
    rng, play, odd = random.Random(seed), read_play(path), folder / "odd.ini"
    sections = {name: [f"{key}={rng.choice(FIGURES)}" for key in keys.split()] for name, keys in KEYS.items()}
    odd.write_text("".join(f"[{name}]\n" + "\n".join(rows) + "\n" for name, rows in sections.items()))
    game = Game.from_play(load_scenario(play.map, rules=[*play.rules, odd]), play)
    game.step(min(play.frames, 900))
    game.finish()
    assert game.outcome == "running"
    assert_consistent(game)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name)
def test_odd_figures_break_nothing(path, tmp_path):
    for seed in range(3):
        play_with_odd_rules(path, tmp_path, f"{path.name} {seed}")
