"""Finding what is wrong with a map. Each module of `rules` is one rule."""

from openrts.checks.catalog import Rule, all_rules
from openrts.checks.files import check_paths
from openrts.checks.findings import Finding, Report, Severity
from openrts.checks.running import check, examine

__all__ = ["Finding", "Report", "Rule", "Severity", "all_rules", "check", "check_paths", "examine"]
