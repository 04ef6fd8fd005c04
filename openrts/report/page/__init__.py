"""The template, style sheet and scripts of the page that `openrts view` writes."""
