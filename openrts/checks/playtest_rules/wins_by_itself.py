"""The mission is won although the player gives no order at all.

Often the house that has to be destroyed owns nothing yet, or another house does the player's work for him. A mission
that is won by the clock alone may be meant so, and is only a note.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Make the win wait for what the player has to do, or keep its trigger disabled until the enemy has arrived."
EXAMPLE = """
 [Events]
-Victory=1,10,0,1
+Victory=1,11,0,1
"""
