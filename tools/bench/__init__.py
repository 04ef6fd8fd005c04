"""Measure the speed and memory of `check` and `run` against their targets, side by side in one go."""
