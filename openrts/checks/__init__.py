"""Finding what is wrong with a map. Each module of `rules` is one rule."""

from openrts.checks.files import check_paths
from openrts.checks.findings import Finding, Report, Severity
from openrts.checks.running import check

__all__ = ["Finding", "Report", "Severity", "check", "check_paths"]
