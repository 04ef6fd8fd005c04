"""The jitted part of the game: walking, target scans and sight. Free functions over the arrays of a `Field`."""
