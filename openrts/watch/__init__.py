"""`openrts watch` follows maps as an editor saves them. `session.py` decides what is done after each save."""
