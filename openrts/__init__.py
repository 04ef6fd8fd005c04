"""Validate, replay and explain Command & Conquer: Tiberian Sun missions without the game."""

__version__ = "0.1.0"
