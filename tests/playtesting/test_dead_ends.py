"""Each kind of mishap on a small mission, beside the near miss that must not be reported."""

import pytest

# The player wins by destroying the hut and the mast, in any order.
TWO_TARGETS = """
[VariableNames]
0=Hut,0
1=Mast,0
[Structures]
0=Nod,HUT,256,52,44,0,HutTag,1,0,1,0,0,None,None,None,0,0
1=Nod,MAST,256,52,52,0,MastTag,1,0,1,0,0,None,None,None,0,0
[Triggers]
HutDown=GDI,<none>,HutDown,0,1,1,1,0
MastDown=GDI,<none>,MastDown,0,1,1,1,0
[Events]
Victory=2,36,0,0,36,0,1
HutDown=1,48,0,0
MastDown=1,48,0,0
[Actions]
HutDown=1,56,0,0,0,0,0,0,A
MastDown=1,56,0,1,0,0,0,0,A
[Tags]
HutTag=0,Hut,HutDown
MastTag=0,Mast,MastDown
"""
# The player wins by bringing the wagon to a waypoint, and loses with it.
ESCORT = """
[Units]
1=GDI,WAGON,256,45,49,64,Guard,VictoryTag,0,-1,0,-1,1,1
[Waypoints]
1=60052
[Triggers]
Victory=GDI,WagonLost,Victory,0,1,1,1,0
WagonLost=GDI,<none>,WagonLost,0,1,1,1,0
[Events]
Victory=1,34,0,1
WagonLost=1,48,0,0
[Actions]
WagonLost=1,2,0,0,0,0,0,0,A
"""
NO_DEFEAT = "[Actions]\nWagonLost=1,0,0,0,0,0,0,0,A\n"
HUT_FIRST = """
[Triggers]
MastDown=GDI,<none>,MastDown,1,1,1,1,0
[Actions]
HutDown=2,56,0,0,0,0,0,0,A,53,2,MastDown,0,0,0,0,A
"""
UNDER_FIRE = "[Triggers]\nHit=GDI,<none>,Hit,0,1,1,1,0\n[Events]\nHit=1,6,0,0\n[Actions]\nHit=1,0,0,0,0,0,0,0,A\n"
# After half a minute Nod's barrow shoots the far hut and then the near one, and that lets the player win.
SCENE = """
[Units]
1=Nod,BARROW,256,50,56,64,Guard,None,0,-1,0,-1,1,1
[Structures]
0=Neutral,HUT,256,56,56,0,None,1,0,1,0,0,None,None,None,0,0
1=Neutral,HUT,256,53,56,0,None,1,0,1,0,0,None,None,None,0,0
[Waypoints]
0=56056
1=56053
[BARROW]
Primary=Rail
[Rail]
AmbientDamage=150
ROF=60
Range=8
Warhead=THUMP
IsRailgun=yes
AttachedParticleSystem=Beam
[Beam]
HoldsWhat=Spark
[Spark]
MaxEC=20
[Events]
Victory=1,36,0,0
Ambush=1,13,0,5
[Actions]
Ambush=1,4,1,Raiders,0,0,0,0,A
[Carts]
0=1,BARROW
[Raid]
0=1,0
1=1,1
2=39,0
"""


@pytest.fixture
def faults(played):
    def faults(*overlays, rule="dead-end", **options):
        return played(*overlays, select=[rule], **options).findings

    return faults


def test_objectives_in_the_wrong_order(faults):
    (finding,) = faults(TWO_TARGETS, "[Actions]\nMastDown=2,56,0,1,0,0,0,0,A,54,2,HutDown,0,0,0,0,A")
    assert (finding.section, finding.key, finding.proved) == ("Actions", "MastDown", True)
    assert "HutDown has been disabled" in finding.message


def test_a_target_that_falls_before_its_trigger_is_enabled(faults):
    (finding,) = faults(TWO_TARGETS, HUT_FIRST)
    assert (finding.section, finding.key) == ("Structures", "1")
    assert "has not enabled it yet" in finding.message


def test_a_stray_shot_uses_up_a_tag(faults):
    (finding,) = faults(TWO_TARGETS, UNDER_FIRE, "[Triggers]\nHutDown=GDI,Hit,HutDown,0,1,1,1,0")
    assert (finding.section, finding.key) == ("Tags", "HutTag")
    assert "is hit once" in finding.message


def test_a_stray_shot_uses_up_a_defeat(faults):
    guarded = "[Units]\n1=GDI,WAGON,256,45,49,64,Guard,WagonTag\n[Tags]\nWagonTag=0,Wagon,Hit"
    chain = "[Triggers]\nVictory=GDI,<none>,Victory,0,1,1,1,0\nHit=GDI,WagonLost,Hit,0,1,1,1,0"
    (finding,) = faults(ESCORT, UNDER_FIRE, guarded, chain, "[Events]\nVictory=1,11,0,1", rule="defeat-missed")
    assert (finding.section, finding.key) == ("Tags", "WagonTag")


def test_an_object_is_worn_down_before_it_dies(faults):
    assert faults(TWO_TARGETS, "[Events]\nHutDown=1,42,0,0") == ()


def test_a_loss_that_nothing_can_bring_about_is_not_tried(faults):
    assert faults(ESCORT, NO_DEFEAT)
    assert faults(ESCORT, NO_DEFEAT, "[WAGON]\nImmune=yes") == ()


def test_a_time_limit_is_a_defeat_that_comes_by_itself(faults):
    assert faults(ESCORT, NO_DEFEAT, "[Events]\nDefeat=1,47,0,900") == ()


def test_a_defeat_for_one_loss_may_be_switched_off(faults):
    shared = "[Events]\nDefeat=1,36,0,1\nVictory=1,11,0,1\n[VariableNames]\n1=Lost,0\n[Actions]\n"
    dropped = shared + "WagonLost=1,56,0,1,0,0,0,0,A\nAmbush=1,54,2,Defeat,0,0,0,0,A"
    assert faults(ESCORT, dropped, rule="defeat-missed") == ()


def test_a_dead_end_on_one_difficulty_says_which(faults):
    (finding,) = faults(ESCORT, "[Triggers]\nWagonLost=GDI,<none>,WagonLost,0,1,1,0,0", engine="opents")
    assert finding.message.startswith("This is on hard. ")
    assert finding.replay.difficulty == "hard"


def test_a_scene_whose_own_beam_takes_its_next_target(faults):
    (finding,) = (each for each in faults(SCENE) if each.section == "Raid")
    assert (finding.key, finding.proved) == ("1", False)
    assert "in the beam aimed at 56,56" in finding.message
    assert "This is no proof" in finding.message


def test_a_branch_is_no_skipped_objective(faults):
    other_way = "[Triggers]\nEarly=GDI,<none>,Early,0,1,1,1,0\n[Tags]\nEarlyTag=0,Early,Early\n[Actions]\n"
    other_way += "Early=1,1,0,0,0,0,0,0,A\n[Events]\n"
    assert faults(TWO_TARGETS, other_way + "Early=1,36,0,0", rule="objective-skipped")
    assert faults(TWO_TARGETS, other_way + "Early=2,36,0,0,37,0,1", rule="objective-skipped") == ()


def test_a_defeat_that_the_player_can_fight_off_is_no_answer(faults):
    hunted = "[CART]\nPrimary=Cannon\n[Cannon]\nRange=4\nROF=30\n[Events]\nAmbush=1,13,0,150\n[Raid]\n0=11,14"
    (finding,) = faults(TWO_TARGETS, hunted, HUT_FIRST)
    assert finding.message.endswith(", as long as the player fights off his attackers.")


def test_a_stopped_timer_is_blamed_on_what_stopped_it(faults):
    timed = "[Events]\nVictory=1,14,0,0\nAmbush=1,13,0,1\n[Actions]\nAmbush=2,27,0,600,0,0,0,0,A,23,0,0,0,0,0,0,A\n"
    (finding,) = faults(TWO_TARGETS, timed + "HutDown=1,24,0,0,0,0,0,0,A")
    assert (finding.section, finding.key, finding.proved) == ("Actions", "HutDown", True)


def test_a_crate_that_the_win_needs_is_lost_with_its_carrier(faults):
    """The train drops its crate only once the hut has fallen."""
    train = "[WAGON]\nIsTrain=yes\nCarriesCrate=yes\n[Units]\n1=Nod,WAGON,256,50,47,64,Guard,None,0,-1,0,-1,1,1\n"
    crate = "[OverlayTypes]\n0=CRATE\n[CRATE]\nCrate=yes\nCrateTrigger=yes\n[Events]\nVictory=1,50,0,0\n"
    (finding,) = faults(TWO_TARGETS, train + crate + "[Actions]\nHutDown=1,97,0,0,0,0,0,0,A")
    assert (finding.section, finding.key, finding.proved) == ("Units", "1", False)
    assert faults(TWO_TARGETS, train + crate + "[Actions]\nAmbush=1,97,0,0,0,0,0,0,A\n[Events]\nAmbush=1,8,0,0") == ()


def test_whoever_shoots_a_captive_discovers_it_first(faults):
    """The defeat waits for the discovery. A barrow that can be shot unseen must not let the captive die unseen too."""
    captive = """
[Units]
1=Neutral,BARROW,256,46,47,64,Guard,None,0,-1,0,-1,1,1
2=Neutral,WAGON,256,62,56,64,Guard,VictoryTag,0,-1,0,-1,1,1
[Waypoints]
1=47047
[Triggers]
Victory=GDI,WagonLost,Victory,0,1,1,1,0
WagonLost=GDI,Found,WagonLost,1,1,1,1,0
Found=GDI,<none>,Found,0,1,1,1,0
[Tags]
VictoryTag=2,Victory,Victory
[Events]
Victory=2,1,0,2,36,0,0
WagonLost=1,48,0,0
Found=1,4,0,0
[Actions]
WagonLost=1,2,0,0,0,0,0,0,A
Found=2,53,2,WagonLost,0,0,0,0,A,56,0,0,0,0,0,0,A
"""
    assert faults(captive) == ()


@pytest.mark.parametrize(("seconds", "is_reported"), [(12, False), (90, True)])
def test_nothing_is_lost_on_ground_that_has_only_just_become_playable(faults, seconds, is_reported):
    opening = f"""
[Map]
LocalSize=2,4,46,21
[Triggers]
MastDown=GDI,<none>,MastDown,1,1,1,1,0
Open=GDI,<none>,Open,0,1,1,1,0
Brief=GDI,<none>,Brief,1,1,1,1,0
[Events]
Open=1,13,0,150
Brief=1,13,0,{seconds}
[Actions]
Open=3,40,0,0,2,4,46,34,A,53,2,Brief,0,0,0,0,A,56,0,2,0,0,0,0,A
Brief=1,53,2,MastDown,0,0,0,0,A
[Structures]
1=Nod,MAST,256,57,58,0,MastTag,1,0,1,0,0,None,None,None,0,0
[Tags]
OpenTag=0,Open,Open
BriefTag=0,Brief,Brief
"""
    assert bool(faults(TWO_TARGETS, opening)) is is_reported
