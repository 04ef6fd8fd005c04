"""Fences, firestorm walls, pulses, webs and the other special equipment that missions are built around."""

import pytest

from openrts import Game
from tests.sim.arena import (
    ARMS,
    assert_consistent,
    cells,
    hut,
    logic,
    of_kind,
    red_alert,
    rows,
    soldier,
    start,
    trigger,
    unit,
)

FLIES = "Locomotor={4A582746-9839-11d1-B709-00A024DDAFD1}\n"
PULSE = "[MobileEMPulseWeapon]\nDamage=100\nWarhead=PULSE\n[PULSE]\nSpread=4\nEMEffect=yes\n"

# Four posts around 47,47, and the dynamo that they need.
PEN = [*(hut(x, y, "Nod", "MAST") for x in (45, 49) for y in (45, 49)), hut(55, 55, "Nod", "DYNAMO")]
POSTS = "[MAST]\nLaserFencePost=yes\nGuardRange=4\nPowered=yes\nPower=-10\n"


def deaths(trace):
    return [record["object"] for record in of_kind(trace, "destroyed")]


def firings(trace):
    return [(record.frame, record["trigger"]) for record in of_kind(trace, "fired")]


def gets_to(game, cell):
    game.order("move", who="Units:0", to=cell)
    game.step(400)
    assert_consistent(game)
    return cells(game, who="Units:0") == [cell]


@pytest.mark.parametrize("weak_point", ["Structures:0", "Structures:3", "Structures:4"])
def test_a_laser_fence_holds_until_it_loses_a_post_or_its_power(tmp_path, weak_point):
    game, _ = start(tmp_path, rows("Units", [unit(47, 47)]) + rows("Structures", PEN) + POSTS)
    assert not gets_to(game, (40, 47))
    game.order("destroy", who=weak_point)
    assert gets_to(game, (40, 47))


def test_posts_that_are_too_far_apart_make_no_fence(tmp_path):
    game, _ = start(tmp_path, rows("Units", [unit(47, 47)]) + rows("Structures", PEN) + POSTS.replace("=4", "=3"))
    assert gets_to(game, (40, 47))


def test_a_fence_kills_whoever_stands_in_it_as_the_power_returns(tmp_path):
    game, trace = start(tmp_path, rows("Units", [unit(45, 47), unit(47, 47)]) + rows("Structures", PEN[:4]) + POSTS)
    game.order("build", frame=30, house="Nod", type="DYNAMO", at=(55, 55))
    game.step(60)
    assert deaths(trace) == ["Units:0"]


def test_segments_that_the_map_places_go_with_their_post(tmp_path):
    buildings = rows("Structures", [*PEN, hut(45, 47, "Nod"), hut(49, 47, "Nod")])
    game, _ = start(tmp_path, buildings + POSTS + "[HUT]\nLaserFence=yes\n")
    game.order("destroy", who="Structures:0")
    game.step(5)
    assert cells(game, type="HUT") == [(49, 47)]


def firestorm(folder, owner):
    buildings = rows("Structures", [hut(47, 47, owner), hut(55, 55, owner, "MAST")])
    rules = (
        "[General]\nGDIFirestormGenerator=MAST\nChargeToDrainRatio=2\n[HUT]\nFirestormWall=yes\n"
        "[MAST]\nSuperWeapon=CURTAIN\n[CURTAIN]\nType=Firestorm\nRechargeTime=.1\n"
    )
    rise = logic(*(trigger(name, f"1,47,0,{at}", "1,92,0,0,0,0,0,0,A") for name, at in (("early", 1), ("late", 8))))
    return start(folder, rows("Units", [unit(47, 47)]) + buildings + rules + rise.replace("=GDI", f"={owner}"))


def test_a_firestorm_wall_kills_takes_no_damage_and_falls_with_its_generator(tmp_path):
    game, trace = firestorm(tmp_path, "Nod")
    game.order("destroy", frame=200, who="Structures:0")
    game.step(600)
    assert (deaths(trace), game.house("Nod")["firestorm"]) == (["Units:0"], True)
    game.order("destroy", who="Structures:1")
    game.step(60)
    assert not game.house("Nod")["firestorm"]


def test_a_humans_firestorm_wall_needs_its_charge_and_uses_it_up(tmp_path):
    game, _ = firestorm(tmp_path, "GDI")
    raised = []
    for _ in range(4):
        game.step(100)
        raised.append(game.house("GDI")["firestorm"])
    assert raised == [False, True, True, False]


def test_a_mobile_emp_stuns_what_is_on_the_ground_and_must_charge_again(tmp_path):
    text = rows("Units", [unit(47, 47), unit(49, 47, "Nod", "WAGON"), unit(47, 45, "Nod", "BARROW")])
    text += rows("Structures", [hut(45, 47, "Nod"), hut(47, 49, "Nod", "MAST")]) + PULSE
    text += "[CART]\nIsMobileEMP=yes\nMaxCharge=500\n[MAST]\nIsLimpetMine=yes\n[BARROW]\n" + FLIES
    game, trace = start(tmp_path, text)
    game.order("move", who="Units:2", to=(60, 45))
    for frame in (5, 20):
        game.order("deploy", frame=frame, who="Units:0")
    game.step(30)
    assert [each["name"] for each in game.objects() if each["stunned"]] == ["Units:1", "Structures:0"]
    assert deaths(trace) == ["Structures:1"]
    assert [record["reason"] for record in of_kind(trace, "order_failed")] == ["Units:0 is charging until frame 505"]


def test_a_webbed_soldier_is_shot_with_the_other_weapon(tmp_path):
    web = "Secondary=NET\n[NET]\nROF=20\nRange=4\nWarhead=SILK\n[SILK]\nWebby=yes\nWebDuration=300\nVerses=600%\n"
    text = rows("Units", [unit(47, 47)]) + rows("Infantry", [soldier(49, 47, "Nod", tag="caught-tag")])
    text += ARMS.replace("[POP]", web + "[POP]") + logic(trigger("caught", "1,53,0,0", persistence=2))
    game, trace = start(tmp_path, text)
    game.step(150)
    assert (len(firings(trace)), deaths(trace)) == (1, ["Infantry:0"])


def test_a_hunter_seeker_strikes_once(tmp_path):
    text = rows("Units", [unit(47, 47)]) + rows("Structures", [hut(52, 47, "Nod")])
    game, _ = start(tmp_path, text + ARMS.replace("[POP]", "HunterSeeker=yes\n[POP]"))
    game.order("hunt", who="Units:0")
    game.step(300)
    assert [(each["name"], each["strength"]) for each in game.objects()] == [("Structures:0", 350)]


def test_a_hijacker_steps_out_of_the_wreck_with_his_tag(tmp_path):
    text = rows("Units", [unit(47, 47, "Nod")]) + rows("Infantry", [soldier(44, 47, tag="lost-tag")])
    lost = logic(trigger("lost", "1,29,0,0")).replace("1,1,1,0", "1,1,1,1")
    game, trace = start(tmp_path, text + lost + "[HIKER]\nVehicleThief=yes\n")
    game.order("capture", who="Infantry:0", target="Units:0")
    game.order("destroy", frame=100, who="Units:0")
    game.order("destroy", frame=150, who={"house": "GDI", "type": "HIKER"})
    game.step(200)
    assert firings(trace) == [(150, "lost")]


def test_a_carryall_lifts_one_vehicle(tmp_path):
    text = rows("Units", [unit(44, 47), unit(44, 49)]) + rows("Aircraft", ["GDI,DSHP,256,47,47,0,Guard,None,0,-1,1,1"])
    game, trace = start(tmp_path, text + "[DSHP]\nCarryall=yes\n")
    game.order("enter", who={"type": "CART"}, target="Aircraft:0")
    game.order("move", frame=150, who="Aircraft:0", to=(57, 47))
    game.order("unload", frame=300, who="Aircraft:0")
    game.step(400)
    assert sorted(x > 55 for x, _ in cells(game, type="CART")) == [False, True]
    assert len(of_kind(trace, "order_failed")) == 1


def test_a_cyborg_that_loses_its_legs_is_at_quarter_health(tmp_path):
    text = rows("Units", [unit(47, 47)]) + rows("Infantry", [soldier(49, 47, "Nod", tag="low-tag")])
    text += ARMS.replace("=50", "=500") + "[HIKER]\nCyborg=yes\n" + logic(trigger("low", "1,43,0,0"))
    game, trace = start(tmp_path, text.replace("ROF=20", "ROF=200"))
    game.step(100)
    assert (len(firings(trace)), deaths(trace)) == (1, [])


def test_whoever_fires_on_the_player_is_discovered(tmp_path):
    text = rows("Units", [unit(47, 47, kind="WAGON"), unit(54, 47, "Nod", tag="seen-tag")])
    game, trace = start(tmp_path, text + ARMS.replace("Range=4", "Range=8") + logic(trigger("seen", "1,4,0,0")))
    game.step(40)
    assert len(firings(trace)) == 1


def test_in_a_multiplayer_game_every_building_is_discovered(tmp_path):
    for multiplayer in (0, 1):
        game, _ = start(
            tmp_path, rows("Structures", [hut(47, 47, "Nod")]) + f"[Basic]\nMultiplayerOnly={multiplayer}\n"
        )
        assert game.house("Nod")["discovered"] == multiplayer


@pytest.mark.parametrize(("sentry", "crossings"), [((47, 46), 1), ((47, 40), 0)])
def test_a_cloaked_vehicle_is_seen_as_it_passes_a_soldier(tmp_path, sentry, crossings):
    text = rows("Units", [unit(40, 47)]) + rows("Infantry", [soldier(*sentry, "Nod")]) + "[CART]\nCloakable=yes\n"
    game, trace = start(tmp_path, text + logic(trigger("line", "1,26,0,0")) + "[CellTags]\n50047=line-tag\n")
    assert gets_to(game, (54, 47))
    assert len(firings(trace)) == crossings


def test_damage_drops_a_cloak_for_a_while(tmp_path):
    game, _ = start(tmp_path, rows("Units", [unit(47, 47)]) + "[CART]\nCloakable=yes\n")
    game.order("damage", frame=30, who="Units:0", amount=1)
    cloaked = []
    for frames in (20, 20, 100):
        game.step(frames)
        cloaked.append(game.objects()[0]["cloaked"])
    assert cloaked == [True, False, True]


def test_a_superweapon_that_is_held_is_not_granted_again(tmp_path):
    grants = logic(trigger("gift", "1,13,0,0", "2,33,0,0,0,0,0,0,A,34,0,0,0,0,0,0,A"))
    game, _ = start(tmp_path, grants + "[SuperWeaponTypes]\n0=BEAM\n[BEAM]\nType=IonCannon\n")
    game.step(1)
    assert game.house("GDI")["superweapons"] == ["BEAM"]
    game.order("launch", house="GDI", type="BEAM", at=(47, 47))
    game.step(1)
    assert game.house("GDI")["superweapons"] == []


def test_a_spy_in_a_barracks_promotes_new_soldiers_but_not_those_who_leave_a_transport(tmp_path):
    soldiers = rows("Infantry", [soldier(45, 47, "Blue House", "SCHOLAR"), soldier(40, 46, "Blue House")])
    others = rows("Units", [unit(40, 47, "Blue House", "COACH")]) + rows(
        "Structures", [hut(47, 47, "Red House", "SCHOOL")]
    )
    game = Game(red_alert(tmp_path, f"{soldiers}{others}[SCHOLAR]\nAgent=yes\n[SCHOOL]\nSpyable=yes\n"))
    game.order("enter", who="Infantry:0", target="Structures:0")
    game.order("enter", who="Infantry:1", target="Units:0")
    game.order("unload", frame=150, who="Units:0")
    game.order("build", frame=150, house="Blue House", type="HIKER", at=(40, 50))
    game.step(149)
    assert game.objects("Units:0")[0]["passengers"] == 1
    game.step(60)
    assert [(each["on_map"], each["rank"]) for each in game.objects(type="HIKER")] == [(True, 0), (True, 1)]
