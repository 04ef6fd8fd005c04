"""The rules of `playtest`. They are described here so that settings can name them, and found in `playtesting`."""
