"""Something that can happen in play crashes the game, or hangs it.

`check` knows the rows that can crash the game. This finding has the orders that get there, and also covers the
crashes that depend on what is on the map at the time.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.ERROR
FIX = "Mend what the message names. `openrts check` may say more about the same row."
EXAMPLE = """
 [Actions]
-Ambush=1,22,2,Ambush,0,0,0,0,A
+Ambush=1,7,1,Raiders,0,0,0,0,A
"""
