"""The rules for mistakes of design, beyond their examples. In the tables, `|` stands for a line break."""

import pytest

from openrts.checks import Severity

ERROR, WARNING, NOTE = Severity


def unit(owner, kind, x, y, mission="Guard", tag="None", key=1):
    return f"{key}={owner},{kind},256,{x},{y},64,{mission},{tag},0,-1,0,-1,1,1"


def building(owner, kind, x, y, key=0, tag="None", health=256, on=1):
    return f"{key}={owner},{kind},{health},{x},{y},0,{tag},0,0,{on},0,0,None,None,None,0,0"


def does(*actions):
    """Each action is its number, its parameter code and its first field."""
    return f"{len(actions)}," + ",".join(f"{each},0,0,0,0,A" for each in actions)


GUN = "[Gun]|Damage=50|Range=5"
ARMED = f"[CART]|Primary=Gun|{GUN}"
ALLY_OF_GDI = "[GDI]|Allies=Neutral"
TURRETS = f"[LAMP]|Powered=yes|Primary=Gun|{GUN}|[Structures]|{building('Nod', 'LAMP', 54, 45)}"
PLANT = building("Nod", "DYNAMO", 58, 45, key=1)
YARD = f"{building('Nod', 'WORKSHOP', 58, 49, key=2)}|[WORKSHOP]|Factory=BuildingType"
NODES = "[Nod]|NodeCount=3|000=LAMP,54,45|001=LAMP,54,47|002={},54,49"
TRAINS = f"[Events]|Defeat=1,21,0,1|[Structures]|{building('GDI', 'WORKSHOP', 42, 45)}"
GUIDE = unit("GDI", "WAGON", 44, 47, tag="DefeatTag")
CELL = "[CellTags]|44040={}Tag"
SHARED = (
    "[Triggers]|Rout=GDI,<none>,Rout,0,1,1,1,0|Late=GDI,<none>,Late,0,1,1,1,0|[Tags]|RoutTag=0,R,Rout|LateTag=0,L,Late|"
    "[Events]|Defeat={}|Rout=1,11,0,0|Late=1,47,0,600|[Actions]|Rout={call}|Late={call}|Ambush={}"
)
CHAIN = "[Triggers]|Next=Nod,Ambush,Next,1,1,1,1,0|[Tags]|AmbushTag={},Ambush,Next|" + CELL.format("Ambush")
CHAIN += f"|[Actions]|Ambush={does('53,2,Next')}|Next={does('7,1,Raiders')}|[Events]|Ambush=1,1,0,0|Next={{}}"
PERSISTENT = "[Tags]|AmbushTag=2,Ambush,Ambush"
HOLDER = unit("Nod", "CART", 58, 47, tag="AmbushTag")
CLOAKS = "[CART]|Cloakable=yes"
TWO_HOUSES = (
    f"[Special]|PlayerControl=yes|[HIKER]|Engineer=yes|[HUT]|Capturable=yes|[Events]|Victory=1,1,0,0|[Structures]|"
    f"{building('Nod', 'HUT', 56, 47, tag='VictoryTag')}|[Infantry]|"
    "0=Special,HIKER,256,44,47,2,Guard,64,None,0,-1,0,1,1"
)
CREATES_WAGONS = f"[Actions]|Ambush={does('4,1,Raiders')}|[Carts]|0=2,WAGON"
WARNS = (
    "[Triggers]|Defeat=GDI,Warn,Defeat,0,1,1,1,0|Warn=GDI,<none>,Warn,0,1,1,1,0|[Events]|Defeat=1,48,0,0|Warn=1,6,0,0|"
    f"[Actions]|Warn={does('11,0,1')}|[Units]|{GUIDE}"
)
HUT_AT_1 = f"[Raid]|0=1,1|1=39,0|[Structures]|{building('Neutral', 'HUT', 52, 47)}"
NODS_HUT = f"[Structures]|{building('Nod', 'HUT', 56, 47)}"
SECOND_ARMY = f"{ARMED}|[Houses]|4=Nod2|[Nod2]|ActsLike=1|[Units]|{unit('Nod2', 'CART', 54, 44)}"
SENT_OUTSIDE = "[Waypoints]|5=26027|6=25028|[Actions]|Ambush=1,80,1,Raiders,0,0,0,0,F"
TWO_ALLIES = (
    f"[GDI]|Allies=Neutral,Special|[Neutral]|Allies=GDI|[Special]|Allies=GDI|[Units]|"
    f"{unit('Special', 'CART', 50, 30, key=2)}"
)
BUILDS = f"[Events]|Defeat=1,19,0,1|[HUT]|Factory=BuildingType|[Structures]|{building('GDI', 'HUT', 42, 45)}"
LURKER = f"[WAGON]|Cloakable=yes|[Units]|{unit('Nod', 'WAGON', 60, 55)}"

FIRES = [
    ("friendly-fire", f"{ARMED}|[Events]|Defeat=1,48,0,0|[Units]|{unit('Special', 'CART', 46, 47, tag='DefeatTag')}",
     WARNING, "loses the mission for"),
    ("friendly-fire", f"{TWO_ALLIES}|{GUIDE.replace('GDI', 'Neutral')}|{ARMED}|[Events]|Defeat=1,48,0,0",
     NOTE, "when they meet"),
    ("unbuildable-type", f"{BUILDS}|[MAST]|Owner=Nod", WARNING, "Owner=Nod"),
    ("unbuildable-type", f"{TRAINS}|{building('Nod', 'MAST', 56, 47, key=1)}|[RUNNER]|Prerequisite=MAST",
     WARNING, "needs MAST"),
    ("unbuildable-type", f"[Events]|Ambush=1,21,0,1|[RUNNER]|TechLevel=7|[Structures]|"
     f"{building('Nod', 'WORKSHOP', 58, 45)}", WARNING, "Nod only 1"),
    ("immune-target", LURKER, WARNING, "never shows itself"),
    ("outside-playable-area", f"[Events]|Ambush=1,17,0,0|Victory=1,9,0,1|[Structures]|"
     f"{building('Nod', 'WORKSHOP', 27, 26)}",
     WARNING, "Nod has no factories"),
    ("cloaked-entry", f"{CLOAKS}|[Events]|Ambush=1,1,0,-1|{CELL.format('Ambush')}", WARNING, "can send is CART,"),
    ("forced-past-event", f"[Events]|Defeat=1,13,0,600|[Actions]|Ambush={does('7,1,Raiders', '22,2,Defeat')}",
     NOTE, "loses the mission whether or not a countdown"),
    ("chain-runs-through", CHAIN.format(2, "1,1,0,-1"), WARNING, "both fire at once"),
    ("chain-runs-through",
     CHAIN.format(2, "2,1,0,0,37,0,0").replace("53,2,Next", "57,0,0").replace("Next,1,", "Next,0,"),
     WARNING, "changes the variable"),
    ("ending-switched-off", "[Triggers]|Defeat=GDI,<none>,Defeat,1,1,1,1,0|Arm=GDI,<none>,Arm,0,1,1,1,0|"
     "[Tags]|ArmTag=0,Arm,Arm|[Events]|Arm=1,13,0,1|"
     f"[Actions]|Arm={does('53,2,Defeat')}|Ambush={does('54,2,Defeat')}", WARNING, "nothing can lose"),
    ("debug-trigger", "[Triggers]|Ambush=Nod,<none>,01 skip intro,0,1,1,1,0", WARNING, "named as a test"),
    ("wrong-entrant", f"[Events]|Ambush=1,26,0,1|{CELL.format('Ambush')}", WARNING, "until this trigger has fired"),
    ("wrong-entrant", f"[Events]|Victory=1,1,0,1|[Structures]|{building('Nod', 'HUT', 56, 47, tag='VictoryTag')}",
     WARNING, "that wins the mission"),
    ("misread-number", "[THUMP]|Verses=100%,1OO%,100%,100%,100%", WARNING, "'1OO%', which is read as 0.01"),
    ("misread-number", "[CART]|Cloakable=on", WARNING, "changes nothing"),
    ("misread-number", "[CART]|Locomotor={4A582741-9839-11d1}", WARNING, "not a whole class ID"),
    ("one-way-alliance", f"{ARMED}|[Neutral]|Allies=GDI|[Units]|{unit('Neutral', 'WAGON', 46, 47)}",
     WARNING, "GDI's CART at 45,47 fires on Neutral's WAGON"),
    ("one-way-alliance", f"{ARMED}|[Neutral]|Allies=GDI|[Raiders]|House=Neutral", WARNING, "never fires on the player"),
    ("friendly-fire", SECOND_ARMY, WARNING, "team Raiders fires on Nod2's CART at 54,44 when it gets to 52,47"),
    ("friendly-fire", f"{ARMED}|[Events]|Defeat=1,48,0,0|[Units]|{GUIDE.replace('GDI', 'Neutral')}",
     WARNING, "loses the mission for"),
    ("missing-house", "[GDI]|Allies=GDI,Nuetral", WARNING, "is it Neutral?"),
    ("allied-target", f"[Nod]|Allies=Neutral|[Raid]|0=46,0|[Structures]|{building('Neutral', 'HUT', 50, 50)}",
     WARNING, "skips the step"),
    ("short-of-power", f"{TURRETS}|{PLANT}|{NODES.format('LAMP')}", NOTE, "Once its base nodes are built"),
    ("team-never-fills", f"{CREATES_WAGONS}|[Structures]|{building('Nod', 'WORKSHOP', 58, 49)}", NOTE, "no WAGON"),
    ("immune-target", f"{NODS_HUT}|[HUT]|InvisibleInGame=yes", WARNING, "InvisibleInGame=yes"),
    ("immune-target", f"[HUT]|Immune=yes|[Events]|Victory=1,48,0,0|[Structures]|"
     f"{building('Neutral', 'HUT', 50, 50, tag='VictoryTag')}", WARNING, "it is destroyed"),
    ("outside-playable-area", f"[Map]|LocalSize=2,14,46,24|[Waypoints]|5=26027|[Events]|Defeat=1,34,0,5|"
     f"[Units]|{GUIDE}", WARNING, "too far outside"),
    ("outside-playable-area", SENT_OUTSIDE, NOTE, "appears at the edge"),
    ("cloaked-entry", f"[WAGON]|Cloakable=yes|[Carts]|0=1,WAGON|[Events]|Defeat=1,1,0,1|{CELL.format('Defeat')}",
     WARNING, "all that Nod can send is WAGON"),
    ("attacked-for-destroyed", f"[Triggers]|Ambush=Nod,<none>,Truck dies,0,1,1,1,0|[Events]|Ambush=1,43,0,0|"
     f"[Units]|{HOLDER}", WARNING, "quarter health"),
    ("attacked-for-destroyed", f"[Events]|Ambush=1,6,0,0|Victory=2,36,0,0,11,0,1|[Actions]|Ambush={does('56,0,0')}|"
     f"[Units]|{HOLDER}", WARNING, "however lightly"),
    ("chain-runs-through",
     CHAIN.format(2, "2,1,0,0,36,0,0").replace("53,2,Next", "56,0,0").replace("Next,1,", "Next,0,"),
     WARNING, "changes the variable"),
    ("ending-switched-off", f"[Actions]|Ambush={does('54,2,Defeat')}", WARNING, "nothing can lose"),
    ("ending-switched-off", WARNS, WARNING, "is volatile"),
    ("fires-every-frame", f"{PERSISTENT}|[Events]|Ambush=1,47,0,5|[Actions]|Ambush={does('11,0,1')}", WARNING, "Hello"),
    ("endless-step", f"{ARMED}|{HUT_AT_1}|[HUT]|Immune=yes", WARNING, "can't harm Neutral's HUT"),
    ("endless-step", f"{ARMED}|Warhead=THUMP|{HUT_AT_1}|[THUMP]|Verses=9%,0%,9%,9%,9%", WARNING, "can't harm"),
    ("endless-step", "[ScriptTypes]|1=Rest|[Rest]|0=39,0|[Raid]|0=17,2", WARNING, "fails to start"),
    ("endless-step", "[Raid]|0=10,0|1=39,0", WARNING, "Nod has no ally"),
    ("endless-step", f"{ARMED}|[Raid]|0=1,1|1=3,0|[Events]|Victory=1,23,1,Raiders", WARNING, "nothing stands there"),
    ("debug-trigger", "[Tags]|AmbushTag=0,debug,Ambush", WARNING, "named as a test"),
    ("debug-trigger", f"[Triggers]|Ambush=Nod,<none>,Flag (testing) for later,0,1,1,1,0|[Actions]|"
     f"Ambush={does('28,0,3')}", WARNING, "named as a test"),
    ("wrong-winner", f"[Events]|Ambush=1,48,0,0|[Actions]|Ambush={does('2,0,1')}|[Units]|"
     f"{HOLDER.replace('Nod', 'GDI')}", WARNING, "wins the mission, just when it is destroyed"),
    ("wrong-winner", f"[Actions]|Ambush={does('1,0,3')}", WARNING, "Special has nothing on the map"),
    ("wrong-winner", "[Events]|Defeat=1,11,0,1", WARNING, "loses the mission just when Nod has nothing left"),
    ("wrong-winner", "[Events]|Victory=1,11,0,0", WARNING, "wins the mission just when GDI has nothing left"),
    ("undrawable-text", "[Basic]|Name=Nod\N{RIGHT SINGLE QUOTATION MARK}s end", WARNING, "quotation mark"),
    ("opening-view", "[Waypoints]|98=66066|[Actions]|Ambush=1,48,0,1,0,0,0,0,CU", NOTE, "The view opens"),
    ("section-case", "[Cart]|Strength=500", WARNING, "Write [CART]."),
    ("misread-number", "[CART]|Strenght=300", WARNING, "Write Strength."),
    ("misread-number", "[CART]|SpeedType=Tracks", WARNING, "is it Track?"),
    ("misread-number", "[CART]|Owner=GDI,Nuetral", WARNING, "is it Neutral?"),
    ("misread-number", "[GDI]|Credits=10,000", WARNING, "Write 10000."),
    ("undefined-type", "[CART]|DeploysInto=MASTT", WARNING, "is it MAST?"),
    ("crashing-value", "[AudioVisual]|ShakeScreen=1", WARNING, "division by zero"),
    ("missing-weapon", f"{ARMED}|[Actions]|Ambush={does('42,0,1')}", WARNING, "the rules have only 1"),
    ("one-way-alliance", f"{ARMED}|{ALLY_OF_GDI}|[Raiders]|House=Neutral",
     WARNING, "Neutral's CART fires on the player"),
    ("one-way-alliance", f"{ARMED}|[Nod]|Allies=GDI", WARNING, "never fires on the player"),
    ("one-way-alliance", f"{ARMED}|[Neutral]|Allies=Nod|[Units]|{unit('Neutral', 'WAGON', 62, 47)}",
     WARNING, "from the start"),
    ("one-way-alliance", f"{ARMED}|[Nod]|Allies=Neutral|[Units]|{unit('Neutral', 'CART', 40, 60, 'Hunt')}",
     WARNING, "from the start"),
    ("one-way-alliance", f"{ARMED}|[Neutral]|Allies=GDI|[Events]|Defeat=1,48,0,0|[Units]|"
     f"{GUIDE.replace('GDI', 'Neutral')}",
     WARNING, "loses the mission"),
    ("friendly-fire", f"{ARMED}|[Special]|PlayerControl=yes|[Units]|{unit('Special', 'WAGON', 40, 60)}",
     WARNING, "both the player's"),
    ("friendly-fire", f"{ARMED}|[Special]|ActsLike=1|[Units]|{unit('Special', 'WAGON', 62, 47)}", WARNING, "enemies"),
    ("friendly-fire", f"{TWO_ALLIES}|{unit('Neutral', 'CART', 40, 60)}|{ARMED}", NOTE, "when they meet"),
    ("allied-target", f"{ALLY_OF_GDI}|[HUT]|Capturable=yes|[Events]|Victory=1,1,0,0|[Structures]|"
     f"{building('Neutral', 'HUT', 50, 50, tag='VictoryTag')}", WARNING, "GDI enters"),
    ("allied-target", f"{ALLY_OF_GDI}|[Events]|Victory=1,36,0,0|Ambush=1,48,0,0|[Actions]|Ambush={does('56,0,0')}|"
     f"[Units]|{unit('Neutral', 'WAGON', 50, 50, tag='AmbushTag')}", WARNING, "it is destroyed"),
    ("allied-target", f"[Nod]|Allies=Neutral|[HUT]|TechLevel=-1|[Raid]|0=46,0|[Structures]|"
     f"{building('Neutral', 'HUT', 50, 50)}",
     WARNING, "skips the step"),
    ("short-of-power", TURRETS, NOTE, "0 power against a drain of 50"),
    ("short-of-power", f"{TURRETS}|{PLANT}|{YARD}|{NODES.format('LAMP')}", WARNING, "Once its base nodes are built"),
    ("short-of-power", f"{TURRETS}|{YARD}|{NODES.format('DYNAMO')}|IQ=5", NOTE, "until it has built more"),
    ("short-of-power", f"{TURRETS}|{YARD}|{NODES.format('DYNAMO')}", WARNING, "starts with 0 power"),
    ("short-of-power", f"[LAMP]|Powered=yes|LaserFencePost=yes|Power=-101|[Structures]|"
     f"{building('Nod', 'LAMP', 54, 45)}|{PLANT}",
     WARNING, "its 1 LAMP is off"),
    ("unbuildable-type", f"{TRAINS}|[RUNNER]|TechLevel=5", WARNING, "TechLevel=5 and GDI only 1"),
    ("unbuildable-type", f"{TRAINS}|[RUNNER]|Prerequisite=MAST", WARNING, "needs MAST"),
    ("unbuildable-type", f"{TRAINS}|[RUNNER]|Owner=Nod|[WORKSHOP]|Owner=GDI", WARNING, "Owner=Nod"),
    ("unbuildable-type", f"{TRAINS}|[RUNNER]|BuildLimit=0", WARNING, "BuildLimit"),
    ("unbuildable-type", TRAINS.replace("Defeat", "Ambush"), WARNING, "Nod has no factory for infantry"),
    ("unbuildable-type", "[Events]|Defeat=1,32,0,1", WARNING, "none to capture"),
    ("team-never-fills", f"[Actions]|Ambush={does('4,1,Raiders')}|[Carts]|0=2,WAGON", NOTE, "no WAGON"),
    ("attacked-for-destroyed", f"[Triggers]|Ambush=Nod,<none>,TruckDestroyed,0,1,1,1,0|[Events]|Ambush=1,41,0,0|"
     f"[Units]|{HOLDER}",
     WARNING, "fires as soon as"),
    ("attacked-for-destroyed", f"[Events]|Ambush=1,6,0,0|Defeat=2,36,0,0,13,0,3|[Actions]|Ambush={does('56,0,0')}|"
     f"[Units]|{HOLDER}",
     WARNING, "loses the mission"),
    ("forced-past-event", f"[Events]|Defeat=1,14,0,0|[Actions]|Ambush={does('27,0,60', '22,2,Defeat')}",
     WARNING, "timer"),
    ("forced-past-event", f"[Events]|Defeat=1,36,0,0|[Raid]|1=39,0|[Actions]|"
     f"Ambush={does('7,1,Raiders', '22,2,Defeat')}",
     WARNING, "local 0"),
    ("forced-past-event", f"[Actions]|Ambush={does('22,2,Victory')}", NOTE, "whether or not"),
    ("chain-runs-through", CHAIN.format(0, "1,48,0,0") + f"|[Units]|{HOLDER}", WARNING, "never gets its turn"),
    ("ending-switched-off", SHARED.format("1,0,0,0", does("54,2,Defeat"), call=does("22,2,Defeat")),
     WARNING, "trigger Rout and trigger Late"),
    ("ending-switched-off", SHARED.format("1,36,0,0", does("70,3,DefeatTag"), call=does("56,0,0")),
     WARNING, "destroys"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,23,1,Raiders|Defeat=1,13,0,1|[Actions]|"
     f"Defeat={does('7,1,Raiders')}",
     WARNING, "on every frame"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,48,0,0|[Units]|{HOLDER}|2{HOLDER[1:]}",
     WARNING, "another holder"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,31,0,0|{CELL.format('Ambush')}",
     WARNING, "enters its cell"),
    ("endless-step", f"{ARMED}|[Raid]|0=1,1|1=3,0", NOTE, "nothing stands there"),
    ("endless-step", "[Raid]|0=1,0|1=39,0", WARNING, "it has no weapon"),
    ("endless-step", "[Raid]|0=43,0|1=39,0|[Carts]|0=1,CART|1=2,HIKER|[CART]|Passengers=5",
     WARNING, "2 passengers for 5 seats"),
    ("debug-trigger", "[Triggers]|Ambush=Nod,<none>,test_wave2,0,1,1,1,0", WARNING, "named as a test"),
    ("debug-trigger", "[Triggers]|Victory=GDI,<none>,Test win,0,1,1,1,0", NOTE, "named as a test"),
    ("wrong-winner", f"[Triggers]|Defeat=GDI,<none>,End 2,0,1,1,1,0|[Actions]|Defeat={does('2,0,1')}",
     WARNING, "GDI has nothing left"),
    ("wrong-winner", f"{ALLY_OF_GDI}|[Neutral]|Allies=GDI|[Actions]|Ambush={does('1,0,2')}",
     WARNING, "on the player's side"),
    ("wrong-entrant", f"[Events]|Ambush=1,1,0,2|{CELL.format('Ambush')}|[Units]|{unit('Neutral', 'CART', 50, 50)}",
     WARNING, "nothing sends its units"),
    ("wrong-entrant", f"[Events]|Victory=1,25,0,1|{CELL.format('Victory')}", WARNING, "the player's enemy"),
    ("wrong-entrant", TWO_HOUSES, WARNING, "commands Special too"),
    ("cloaked-entry", f"{CLOAKS}|[Events]|Victory=1,25,0,-1|{CELL.format('Victory')}",
     WARNING, "all that GDI can send is CART"),
    ("cloaked-entry", f"{CLOAKS}|[Events]|Victory=1,1,0,0|{CELL.format('Victory')}|[Units]|"
     f"{unit('GDI', 'WAGON', 44, 47)}",
     NOTE, "CART won't set off"),
    ("cloaked-entry", f"[MAST]|CloakGenerator=yes|[Events]|Victory=1,1,0,0|{CELL.format('Victory')}|[Structures]|"
     f"{building('GDI', 'MAST', 42, 45)}", NOTE, "cloaks whatever gets there"),
    ("outside-playable-area", f"[Events]|Victory=1,48,0,0|[Structures]|"
     f"{building('Neutral', 'HUT', 27, 26, tag='VictoryTag')}",
     WARNING, "it is destroyed"),
    ("outside-playable-area", "[Events]|Victory=1,1,0,0|[CellTags]|26027=VictoryTag", WARNING, "Every cell"),
    ("opening-view", "[Basic]|AltHomeCell=7|[Events]|Ambush=1,27,0,0", NOTE, "not placed"),
    ("undrawable-text", "[Briefing]|1=Hold \N{EM DASH} and wait\N{HORIZONTAL ELLIPSIS}", WARNING, "em dash"),
    ("undrawable-text", "[Briefing]|1=\N{CYRILLIC CAPITAL LETTER DE}", NOTE, "a font of its own"),
    ("missing-waypoint", f"[Actions]|Ambush={does('4,1,Raiders')}|[Raiders]|Waypoint=Z",
     NOTE, "recruit around waypoint 25"),
    ("misread-number", "[Lighting]|Ambient=0,8", WARNING, "Write 0.8."),
    ("misread-number", "[CART]|Primary=Gun|[Gun]|Range=4,5", WARNING, "Range=4,5 is read as 4"),
    ("misread-number", "[CART]|Strength=3OO", WARNING, "is read as 3"),
    ("misread-number", "[CART]|Crewed=off", WARNING, "changes nothing"),
    ("misread-number", "[CART]|strength=300", WARNING, "Write Strength."),
    ("misread-number", "[CART]|Armor=medium", WARNING, "no armor medium"),
    ("misread-number", "[THUMP]|Verses=100%,50%", WARNING, "can crash"),
]  # fmt: skip

SILENT = [
    ("team-never-fills", CREATES_WAGONS.replace("WAGON", "HIKER") + "|[General]|Crew=HIKER"),
    ("one-way-alliance", f"{ARMED}|[Neutral]|Allies=GDI|[Structures]|{building('Neutral', 'HUT', 46, 47)}"),
    ("one-way-alliance", f"{SECOND_ARMY}|[Nod]|Allies=Nod2"),
    ("friendly-fire", f"{ARMED}|[Units]|{unit('Special', 'WAGON', 62, 47)}"),
    ("immune-target", f"{NODS_HUT}|[HUT]|Immune=yes|Capturable=yes"),
    ("immune-target", f"{NODS_HUT}|[HUT]|Immune=yes|[Actions]|Ambush={does('9,0,1')}"),
    ("outside-playable-area", f"{SENT_OUTSIDE}|[Raid]|1=3,6"),
    ("outside-playable-area", f"{SENT_OUTSIDE}|Defeat=1,80,1,Raiders,0,0,0,0,G"),
    ("endless-step", f"{ARMED}|{HUT_AT_1}"),
    ("endless-step", "[ScriptTypes]|1=Rest|[Rest]|0=39,0|[Raid]|0=17,2|[Raiders]|Reinforce=yes"),
    ("debug-trigger", "[Triggers]|Ambush=Nod,<none>,The tests begin,0,1,1,1,0"),
    ("wrong-winner", "[Nod]|Allies=GDI|[Events]|Defeat=1,11,0,1"),
    ("section-case", "[Houses]|4=Cart|[Cart]|IQ=1"),
    ("missing-weapon", f"{ARMED}|Projectile=Shell|Warhead=THUMP|[Actions]|Ambush={does('42,0,0')}"),
    ("missing-prerequisite", "[CART]|TechLevel=-1|Prerequisite=NOTHING"),
    ("one-way-alliance", f"{ALLY_OF_GDI}|[Units]|{unit('Neutral', 'CART', 46, 47)}"),
    ("one-way-alliance", f"{ARMED}|{ALLY_OF_GDI}|[Units]|{unit('Neutral', 'CART', 46, 47, 'Sleep')}"),
    ("one-way-alliance", f"{ARMED}|[GDI]|Allies=Nod|[Actions]|Ambush={does('37,0,0')}"),
    ("one-way-alliance", f"{ARMED}|[GDI]|Allies=Nod|[Actions]|Ambush={does('36,0,0')}"),
    ("one-way-alliance", f"{GUN}|[HUT]|Primary=Gun|CanBeOccupied=yes|{ALLY_OF_GDI}|[Structures]|"
     f"{building('Neutral', 'HUT', 46, 47)}"),
    ("one-way-alliance", f"{ARMED}|[Neutral]|Allies=Nod|[Units]|{unit('Neutral', 'WAGON', 66, 47)}"),
    ("friendly-fire", f"{ARMED}|Warhead=THUMP|[THUMP]|Verses=9%,9%,0%,9%,9%|[Units]|"
     f"{unit('Special', 'WAGON', 62, 47)}"),
    ("friendly-fire", f"{ARMED}|Projectile=Flak|[Flak]|AG=no|[Units]|{unit('Special', 'WAGON', 62, 47)}"),
    ("allied-target", f"[GDI]|Allies=Nod|[Actions]|Ambush={does('38,0,0')}"),
    ("allied-target", f"[Nod]|Allies=Neutral|[Raid]|0=46,0|[Structures]|{building('Neutral', 'HUT', 50, 50)}|{YARD}"),
    ("short-of-power", f"{TURRETS}|{PLANT}|{YARD}|{NODES.format('HUT')}"),
    ("short-of-power", f"{TURRETS}|[Nod]|Allies=GDI"),
    ("short-of-power", f"{TURRETS}|{PLANT}|{building('Nod', 'LAMP', 54, 47, key=2)}|"
     f"{building('Nod', 'LAMP', 54, 49, key=3, on=0)}"),
    ("short-of-power", TURRETS.replace("Nod", "GDI")),
    ("short-of-power", TURRETS.replace("Powered=yes", "Powered=no")),
    ("unbuildable-type", f"{TRAINS}|{building('Nod', 'MAST', 56, 47, key=1)}|[RUNNER]|Prerequisite=MAST|"
     "[MAST]|Capturable=yes"),
    ("unbuildable-type", f"{BUILDS}|[MAST]|Owner=Nod|[WAGON]|DeploysInto=HUT|[Units]|{unit('Nod', 'WAGON', 56, 47)}"),
    ("friendly-fire", f"{TWO_ALLIES}|{unit('Neutral', 'CART', 40, 60)}|{GUN}|[CART]|Primary=Gun|Passengers=5"),
    ("immune-target", f"{LURKER}|[Structures]|{building('GDI', 'MAST', 42, 45)}|[MAST]|SensorArray=yes"),
    ("wrong-entrant", f"[Events]|Defeat=1,26,0,1|{CELL.format('Defeat')}"),
    ("unbuildable-type", f"{TRAINS}|{building('GDI', 'HUT', 44, 44, key=1)}|[HUT]|Factory=BuildingType|[RUNNER]|"
     "Prerequisite=MAST"),
    ("unbuildable-type", f"{TRAINS}|[RUNNER]|Prerequisite=MAST|PrerequisiteOverride=WORKSHOP"),
    ("unbuildable-type", f"{TRAINS}|[RUNNER]|Prerequisite=TECH|[General]|PrerequisiteTech=MAST,WORKSHOP"),
    ("unbuildable-type", "[Events]|Defeat=1,19,0,1|[CART]|DeploysInto=MAST|[MAST]|TechLevel=-1"),
    ("team-never-fills", f"{CREATES_WAGONS}|[Structures]|{building('Nod', 'HUT', 58, 49)}|[HUT]|Factory=UnitType"),
    ("attacked-for-destroyed", f"[Triggers]|Defeat=GDI,<none>,Guide attacked,0,1,1,1,0|[Events]|Defeat=1,6,0,0|"
     f"[Units]|{GUIDE}"),
    ("attacked-for-destroyed", f"[Events]|Defeat=1,6,0,0|[Actions]|Defeat={does('14,0,1', '2,0,0')}|[Units]|{GUIDE}"),
    ("attacked-for-destroyed", f"[Events]|Ambush=1,6,0,0|[Units]|{HOLDER}"),
    ("forced-past-event", f"[Actions]|Ambush={does('22,2,Defeat')}"),
    ("chain-runs-through", CHAIN.format(2, "1,1,0,1")),
    ("chain-runs-through", CHAIN.format(0, "1,8,0,0")),
    ("ending-switched-off", SHARED.format("1,36,0,0", does("54,2,Defeat", "1,0,0"), call=does("56,0,0"))),
    ("ending-switched-off",
     SHARED.format("1,36,0,0", does("54,2,Defeat", "54,2,Rout", "54,2,Late"), call=does("56,0,0"))),
    ("ending-switched-off", SHARED.format("1,36,0,0", does("54,2,Defeat"), call=does("56,0,0", "53,2,Defeat"))),
    ("ending-switched-off", f"[Actions]|Ambush={does('54,2,Defeat', '46,0,0')}"),
    ("ending-switched-off", f"{WARNS}|[Tags]|DefeatTag=2,Defeat,Defeat"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,48,0,0|[Units]|{HOLDER}"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,6,0,0|[Units]|{HOLDER}"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=2,43,0,0,13,0,60|[Units]|{HOLDER}"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,43,0,0|[Actions]|Ambush={does('56,0,0')}|[Units]|{HOLDER}"),
    ("event-stays-marked", f"{PERSISTENT}|[Events]|Ambush=1,43,0,0|[Actions]|"
     f"Ambush={does('7,1,Raiders', '54,2,Ambush')}|[Units]|{HOLDER}"),
    ("endless-step", f"{ARMED}|[Raid]|0=1,1"),
    ("endless-step", f"{GUN}|[CART]|Primary=Gun|Ammo=2|[Raid]|0=1,1|1=39,0"),
    ("endless-step", f"{ARMED}|[Raid]|0=1,1|1=39,0|[Nod]|NodeCount=1|000=HUT,52,47"),
    ("endless-step", "[Raid]|0=43,0|1=39,0|[Carts]|0=1,CART|1=2,HIKER|[CART]|Passengers=2"),
    ("debug-trigger", "[Triggers]|Ambush=Nod,<none>,Temple greatest contest,0,1,1,1,0"),
    ("debug-trigger", "[Triggers]|Ambush=Nod,<none>,Weapons test,0,1,1,1,0|[Events]|Ambush=1,11,0,0"),
    ("wrong-winner", f"[Actions]|Victory={does('2,0,1')}|Defeat={does('1,0,1')}"),
    ("wrong-winner", f"[Triggers]|Defeat=GDI,<none>,Nod victory,0,1,1,1,0|[Actions]|Defeat={does('1,0,1')}"),
    ("wrong-entrant", f"[Events]|Defeat=1,25,0,1|{CELL.format('Defeat')}"),
    ("wrong-entrant", TWO_HOUSES.replace("Victory=1,1,0,0", "Victory=1,1,0,-1")),
    ("cloaked-entry", f"{CLOAKS}|[Events]|Ambush=1,1,0,0|{CELL.format('Ambush')}|[Units]|"
     f"{unit('GDI', 'WAGON', 44, 47)}"),
    ("outside-playable-area", f"[Units]|{unit('Nod', 'WAGON', 27, 26, 'Hunt')}"),
    ("outside-playable-area", f"[Structures]|{building('Nod', 'SIGNPOST', 27, 26)}"),
    ("outside-playable-area", f"[Units]|{unit('Nod', 'CART', 27, 26)}|[Actions]|Ambush={does('4,1,Raiders')}"),
    ("outside-playable-area", f"[Units]|{unit('Nod', 'WAGON', 27, 26)}|[Actions]|Ambush=1,40,0,0,0,0,50,44,A"),
    ("opening-view", f"[Waypoints]|98=66066|[Actions]|Ambush={does('17,0,98')}"),
    ("opening-view", f"[Waypoints]|98=66066|[Actions]|Ambush={does('48,0,1')}"),
    ("undrawable-text", "[Briefing]|1=Caf\N{LATIN SMALL LETTER E WITH ACUTE}"),
    ("misread-number", "[CART]|DebrisMaximums=3,2|Speed=7.5|Crewed=1|Cost=$FF|Name=1,5 tonner"),
]  # fmt: skip


@pytest.mark.parametrize(("rule", "rows", "severity", "words"), FIRES, ids=[case[0] for case in FIRES])
def test_it_fires(found, rule, rows, severity, words):
    findings = found(rule, rows.replace("|", "\n"))
    assert severity in [finding.severity for finding in findings if words in f"{finding.message} {finding.fix}"]


@pytest.mark.parametrize(("rule", "rows"), SILENT, ids=[case[0] for case in SILENT])
def test_a_near_miss(found, rule, rows):
    assert found(rule, rows.replace("|", "\n")) == []


def test_an_engine_that_hears_cloaked_units_needs_no_warning(found):
    rows = f"{CLOAKS}|[General]|CellTagsIgnoreStealth=no|[Events]|Victory=1,1,0,0|{CELL.format('Victory')}"
    assert [len(found("cloaked-entry", rows.replace("|", "\n"), engine=each)) for each in ("ts", "opents")] == [1, 0]
