"""A trigger delivers teams without limit: in a loop, or whenever the player likes.

A persistent tag fires on every offer for as long as its events hold, which for a variable is every frame. On a cell, it
fires for every unit that steps there. Waves on a countdown, and teams that replace a loss, are left alone.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Make the tag fire only once, or have the trigger disable itself."
EXAMPLE = """
 [CellTags]
 52045=AmbushTag
 [Events]
 Ambush=1,1,0,0
 [Tags]
-AmbushTag=2,Ambush,Ambush
+AmbushTag=0,Ambush,Ambush
 [Raiders]
 House=GDI
 Max=99
"""
