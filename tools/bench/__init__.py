"""Measure the speed and memory of openrts against their targets, side by side in one go."""
