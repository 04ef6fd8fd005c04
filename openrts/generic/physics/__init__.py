"""Rigid bodies in the plane, on pymunk: shapes, joints, queries and paths."""
