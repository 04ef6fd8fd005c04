"""The mission is lost before the player can do anything about it.

Often the defeat waits for the player to own nothing, and is examined before his first units arrive. If he does have
control for a while, the finding is a warning: it then says that the solver found no way to outlast the defeat, which
comes within two minutes.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.ERROR
FIX = "Keep the defeat disabled until the player has his forces, or give him more time."
EXAMPLE = """
 [Events]
-Defeat=1,10,0,0
+Defeat=1,11,0,0
"""
