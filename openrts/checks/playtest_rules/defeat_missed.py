"""The mission goes on after a loss that it means to punish.

The trigger for the loss fires and calls for a defeat that it shares with others, by setting its variable or by forcing
it. But an earlier trigger has disabled or destroyed that defeat for good. Or the defeat is on a tag that fires only
once, and the first shot at the object uses that up. A mission that stops caring about one loss is left alone.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Leave the defeat enabled, or have the trigger for the loss end the mission itself."
EXAMPLE = """
 [Triggers]
 ArmyLost=GDI,<none>,ArmyLost,0,1,1,1,0
 TooLate=GDI,<none>,TooLate,0,1,1,1,0
 [Events]
 TooLate=1,47,0,6000
 ArmyLost=1,11,0,0
 Defeat=1,36,0,0
 [Actions]
 TooLate=1,56,0,0,0,0,0,0,A
 ArmyLost=1,56,0,0,0,0,0,0,A
-Ambush=1,54,2,Defeat,0,0,0,0,A
+Ambush=1,54,2,TooLate,0,0,0,0,A
 [Tags]
 TooLateTag=0,TooLate,TooLate
 ArmyLostTag=0,ArmyLost,ArmyLost
"""
