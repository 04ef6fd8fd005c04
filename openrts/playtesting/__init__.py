"""Finding the ways in which a mission breaks, by playing it and making things go wrong."""
