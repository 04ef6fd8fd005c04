"""A scene locks the player's input, and ten minutes later the game has neither unlocked it nor ended.

A scene mostly ends when one of its teams gets to the end of its script. It never does if the team can't be filled, if
its way is blocked, or if a step waits for something that isn't there. The finding names the team and the step.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Unlock the input on a countdown as well, so that the scene ends whatever becomes of its teams."
EXAMPLE = """
 [Triggers]
 Resume=GDI,<none>,Resume,0,1,1,1,0
 [Events]
 Resume=1,36,0,0
 [Actions]
-Ambush=2,46,0,0,0,0,0,0,A,4,1,Raiders,0,0,0,0,A
+Ambush=2,46,0,0,0,0,0,0,A,7,1,Raiders,0,0,0,0,A
 Resume=1,47,0,0,0,0,0,0,A
 [Tags]
 ResumeTag=0,Resume,Resume
 [Raid]
 0=39,0
"""
