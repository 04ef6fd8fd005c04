"""Bytes to data: the game's file formats, and ours."""
