"""A player who knows the map but not its logic, and who acts only through the orders that a person has."""
