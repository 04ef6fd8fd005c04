"""Houses at work: income, production, selling and repair, and the computer player."""
