"""A headless trigger and physics layer for any game."""
