"""This package reads and writes the game's file formats, and ours."""
