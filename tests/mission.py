"""A small mission with one of every kind of reference, for the tests of show, graph, diff and view."""

from click.testing import CliRunner

from openrts.cli import main

HOSTILE = "</script><img onerror=alert(1) src=x>"

MISSION = """\
[VariableNames]
0=Gate open,0
1=Spare,1
[Waypoints]
0=20015
1=20025
[Units]
0=GDI,MMCH,256,15,20,0,Guard,None,0,-1,0,-1,0,0
[Structures]
0=Nod,NAPOWR,256,24,28,0,TAG3,0,0,1,0,0,None,None,None,0,0
[TaskForces]
0=FORCE
[FORCE]
Name=Two soldiers
0=2,E1
[ScriptTypes]
0=SCRIPT
[SCRIPT]
Name=Open the gate
0=3,1
1=39,0
[TeamTypes]
0=TEAM
[TEAM]
Name=Sappers
House=GDI
TaskForce=FORCE
Script=SCRIPT
Waypoint=A
[Triggers]
AAA=GDI,<none>,Start,0,1,1,1,0
BBB=GDI,<none>,Finish,1,1,1,1,0
CCC=Nod,DDD,Plant lost,0,1,1,1,0
DDD=Nod,<none>,Linked,0,1,1,1,0
EEE=GDI,<none>,Crossing,0,1,1,1,0
[Events]
AAA=1,13,0,1
BBB=2,36,0,0,13,0,60
CCC=1,48,0,0
DDD=1,48,0,0
EEE=1,26,0,0
[Actions]
AAA=2,80,1,TEAM,0,0,0,0,A,53,2,BBB,0,0,0,0,A
BBB=1,1,0,0,0,0,0,0,A
CCC=1,1,0,1,0,0,0,0,A
DDD=1,54,2,BBB,0,0,0,0,A
EEE=1,57,0,1,0,0,0,0,A
[Tags]
TAG1=0,start,AAA
TAG2=0,finish,BBB
TAG3=0,plant,CCC
TAG4=2,crossing,EEE
[CellTags]
22020=TAG4
"""


def edited(*replacements):
    text = MISSION
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return text


def openrts(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
