"""A character that walks in three dimensions, and the solids that it walks on."""
