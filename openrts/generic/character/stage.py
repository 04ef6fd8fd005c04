"""The part of the step that moves characters."""

from typing import TYPE_CHECKING

from openrts.generic.world import CHARACTERS, World

if TYPE_CHECKING:
    from openrts.generic.character.controller import Controller
    from openrts.generic.character.solids import Solid


class CharacterStage:
    order = CHARACTERS

    def __init__(self, world: World) -> None:
        self.solids: dict[Solid, None] = {}
        self.controllers: dict[Controller, None] = {}

    def step(self) -> None:
        for solid in self.solids:
            solid._refresh()
        for controller in self.controllers:
            area = controller.entity.area
            controller._step([solid for solid in self.solids if solid.entity.area is area])
