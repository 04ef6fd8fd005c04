"""The player's device and view, as data that a test or a front end writes."""

from openrts.generic.errors import Checked, finite
from openrts.generic.vectors import checked_point


class InputSource:
    """It records what the player is holding. Each value stays until it is changed.

    `move` is the stick as (right, forward), each from -1 to 1. `look` turns to the right, in degrees a second.
    """

    move = Checked(checked_point)
    look = Checked(finite)

    def __init__(self) -> None:
        self.release()

    def release(self) -> None:
        """Let go of everything."""
        self.move = (0.0, 0.0)
        self.look = 0.0
        self.jump = False
        self.crouch = False


class Camera:
    """The camera is the drawn view. At a `view_yaw` of 0 degrees it looks along -z, and at 90 along -x."""

    view_yaw = Checked(finite)

    def __init__(self, view_yaw: float = 0.0) -> None:
        self.view_yaw = view_yaw
