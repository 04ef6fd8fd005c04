import pytest

from openrts import Game
from tests.sim.arena import ARMS, MAPS, hut, red_alert, rows, soldier, start, unit


def strength_left(game, frames):
    game.step(frames)
    return game.objects("Structures:0")[0]["strength"]


@pytest.mark.parametrize(("railgun", "shots"), [("no", 5), ("yes", 2)])
def test_a_railgun_waits_for_its_beam_to_burn_out(tmp_path, railgun, shots):
    beam = f"IsRailgun={railgun}\nAttachedParticleSystem=BEAM\n[BEAM]\nHoldsWhat=SPARK\n[SPARK]\nMaxEC=70\n"
    game, _ = start(tmp_path, rows("Units", [unit(45, 47)]) + rows("Structures", [hut(47, 47, "Nod")]) + ARMS + beam)
    game.order("attack", who="Units:0", target="Structures:0")
    assert strength_left(game, 100) == 400 - 50 * shots


FLAMES = "UseFireParticles=yes\nAttachedParticleSystem=JET\n[JET]\nHoldsWhat=FLAME\n[FLAME]\nDamage=3\n"
BOMBLETS = "Projectile=POD\n[POD]\nSplits=yes\nCluster=3\nAirburstWeapon=DART\n[DART]\nDamage=7\nWarhead=THUMP\n"


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ("Damage=50\nBurst=2\n", 100),
        ("Damage=1\nBurst=2\nIsSonic=yes\n", 160),
        ("Damage=50\nBurst=2\nIsRailgun=yes\n", 52),
        (f"Damage=50\nBurst=2\n{FLAMES}", 60),
        (f"Damage=0\n{BOMBLETS}", 21),
        ("Damage=0\n", 0),
    ],
    ids=["plain", "wave", "beam", "flames", "bomblets", "ambient alone"],
)
def test_what_one_shot_does(tmp_path, keys, points):
    weapon = f"[CART]\nPrimary=POP\n[POP]\nROF=200\nRange=4\nWarhead=THUMP\nAmbientDamage=2\n{keys}"
    game, _ = start(tmp_path, rows("Units", [unit(45, 47)]) + rows("Structures", [hut(47, 47, "Nod")]) + weapon)
    game.order("attack", who="Units:0", target="Structures:0")
    assert strength_left(game, 100) == 400 - points


@pytest.mark.parametrize(("keys", "owner"), [("", "Blue House"), ("ImmuneToPsionics=yes\n", "Red House")])
def test_a_converted_object_is_the_kind_of_target_that_its_new_type_is(tmp_path, keys, owner):
    converts = (
        (MAPS / "manual" / "ra" / "ares-steps-convert-uncloak-and-disarm.map").read_text().partition("base.ini")[2]
    )
    stare = (
        "[HIKER]\nPrimary=Stare\nNoAutoFire=yes\n[Stare]\nDamage=1\nRange=4\nWarhead=Will\n[Will]\nMindControl=yes\n"
    )
    game = Game(
        red_alert(tmp_path, converts + rows("Infantry", [soldier(38, 47, "Blue House")]) + stare + f"[WAGON]\n{keys}")
    )
    refusals = []
    game.subscribe(refusals.append, "order_failed")
    game.order("attack", frame=60, who="Infantry:0", target={"type": "WAGON"})
    game.step(120)
    assert (game.objects(type="WAGON")[0]["owner"], bool(refusals)) == (owner, bool(keys))
