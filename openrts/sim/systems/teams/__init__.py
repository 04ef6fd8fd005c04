"""Teams: how they are raised, filled and delivered, and how they work down their scripts."""
