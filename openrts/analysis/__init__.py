"""What can happen in a mission, and how."""
