"""The rules of `openrts check`, one a file."""
