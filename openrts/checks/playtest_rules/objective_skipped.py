"""The mission can be won without something that all its other ways to win require.

One winning trigger asks for a part of what the others ask for, and for nothing in exchange. It is often a copy that
was not updated when an objective was added. A way to win that has an objective of its own is a choice, and is left
alone.
"""

from openrts.checks.findings import Severity

SEVERITY = Severity.WARNING
FIX = "Make this trigger wait for the missing objective too, or remove it."
EXAMPLE = """
 [CellTags]
 52045=ScoutedTag
 [Triggers]
 Scouted=GDI,<none>,Scouted,0,1,1,1,0
 Backup=GDI,<none>,Backup,0,1,1,1,0
 [Events]
 Scouted=1,1,0,0
 Victory=2,11,0,1,36,0,0
-Backup=1,11,0,1
+Backup=2,11,0,1,36,0,0
 [Actions]
 Scouted=1,56,0,0,0,0,0,0,A
 Backup=1,1,0,0,0,0,0,0,A
 [Tags]
 ScoutedTag=0,Scouted,Scouted
 BackupTag=0,Backup,Backup
"""
