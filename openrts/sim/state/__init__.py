"""What a snapshot holds. Nothing here imports the systems that change it."""
