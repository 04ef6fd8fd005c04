"""What each event and action means, and the springing of tags."""
