"""The mission goes on after a loss that it means to punish.

The trigger for the loss fires and calls for the defeat, by setting its variable or by forcing it. But an earlier
trigger has disabled or destroyed that defeat for good. A mission that stops caring about a loss switches off the
trigger for the loss itself, and that is left alone.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Leave the defeat enabled, or have the trigger for the loss end the mission itself."
EXAMPLE = """
 [Triggers]
 ArmyLost=GDI,<none>,ArmyLost,0,1,1,1,0
 [Events]
 ArmyLost=1,11,0,0
 Defeat=1,36,0,0
 [Actions]
 ArmyLost=1,56,0,0,0,0,0,0,A
-Ambush=1,54,2,Defeat,0,0,0,0,A
+Ambush=1,54,2,Ambush,0,0,0,0,A
 [Tags]
 ArmyLostTag=0,ArmyLost,ArmyLost
"""
