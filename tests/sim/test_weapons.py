import pytest

from tests.sim.arena import ARMS, hut, rows, start, unit


def strength_left(game, frames):
    game.step(frames)
    return game.objects("Structures:0")[0]["strength"]


@pytest.mark.parametrize(("railgun", "shots"), [("no", 5), ("yes", 2)])
def test_a_railgun_waits_for_its_beam_to_burn_out(tmp_path, railgun, shots):
    beam = f"IsRailgun={railgun}\nAttachedParticleSystem=BEAM\n[BEAM]\nHoldsWhat=SPARK\n[SPARK]\nMaxEC=70\n"
    game, _ = start(tmp_path, rows("Units", [unit(45, 47)]) + rows("Structures", [hut(47, 47, "Nod")]) + ARMS + beam)
    game.order("attack", who="Units:0", target="Structures:0")
    assert strength_left(game, 100) == 400 - 50 * shots
