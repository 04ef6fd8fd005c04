"""This is all that a player or an analysis may touch: the game, its orders, and a view of its state."""
