"""The tables of each game, in a folder that is named after it."""
