"""A map and its rules as frozen, typed values that know their source line."""
