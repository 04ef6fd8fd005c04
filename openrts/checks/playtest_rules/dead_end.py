"""After something that can happen in play, the mission can no longer be won, and no defeat comes by itself.

The player is left on a map with nothing to do, and nothing tells him so. The usual causes are the loss of an object
that the win needs, two objectives done in an order that the author never tried, and a tag that something else uses up.
The finding is proved if the map's logic leaves no way to win. Otherwise the solver wins from just before the mishap
and fails from just after it.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Add a defeat for the loss, or another way to win after it."
EXAMPLE = """
 [Units]
 1=GDI,WAGON,256,45,49,64,Guard,VictoryTag,0,-1,0,-1,1,1
 [Triggers]
-Victory=GDI,<none>,Victory,0,1,1,1,0
+Victory=GDI,WagonLost,Victory,0,1,1,1,0
+WagonLost=GDI,<none>,WagonLost,0,1,1,1,0
 [Events]
 Victory=1,34,0,1
+WagonLost=1,48,0,0
 [Actions]
+WagonLost=1,2,0,0,0,0,0,0,A
 [Waypoints]
 1=60052
"""
