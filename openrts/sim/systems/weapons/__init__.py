"""Weapons that do more than raise a blast where they are aimed. Each system answers `on_special_shot`."""
