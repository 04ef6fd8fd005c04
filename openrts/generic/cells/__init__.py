"""Movers that walk a grid of cells, and triggers on its cells, rows, columns and zones."""
