"""The systems change the state: they move, fight, build and run the teams."""
