"""Tracks, the movers that ride them and the triggers that they pass."""
