"""Example missions and the manual's cases."""
