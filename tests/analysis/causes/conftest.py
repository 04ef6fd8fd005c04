from tests.checks.conftest import game, load

__all__ = ["game", "load"]
