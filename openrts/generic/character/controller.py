"""The character controller."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from openrts.generic.character.capsule import OVERLAP, UP, Hit, Move, SweptCapsule
from openrts.generic.character.solids import Solid
from openrts.generic.character.squeeze import Squeeze
from openrts.generic.character.stage import CharacterStage
from openrts.generic.entity import Entity, Placer
from openrts.generic.errors import SMALLEST, Checked, finite, non_negative, one_of
from openrts.generic.events import CharacterJumped, CharacterSqueezed
from openrts.generic.vectors import Coordinates, Vector3, checked_vector3

GROUND_ACCELERATION = 50.0
AIR_ACCELERATION = 12.0
_CROUCHED = 0.6  # of the full height, unless one is given
_STALLED = 0.05  # of its speed: a character that a wall leaves no more is blocked


class Controller(Placer):
    """A controller is an upright capsule that walks among the solids of its area.

    Its entity's position is that of its feet.

    What is written here takes effect on the next step, and what is read describes the last one. In a step, moving
    ground carries the character, an upward velocity lifts it off, `move` accelerates it, a jump sets its vertical
    speed, gravity pulls, and the capsule is swept.

    With `input="auto"` the world's input drives it: the stick moves it at `speed` in the frame that `input_basis`
    names, and the jump button jumps by `jump_height`. With `input="script"` only the calls made here do.
    """

    speed = Checked(non_negative)
    jump_height = Checked(non_negative)
    gravity_scale = Checked(non_negative)
    input = Checked(one_of("auto", "script"))
    input_basis = Checked(one_of("camera", "world", "controller"))

    def __init__(
        self,
        *,
        radius: float = 0.3,
        height: float = 1.8,
        crouch_height: float | None = None,
        step_height: float = 0.3,
        max_slope: float = 45.0,
        speed: float = 5.0,
        jump_height: float = 1.0,
        gravity: float | None = None,
        gravity_scale: float = 1.0,
        move_with_ground: bool = True,
        input: Literal["auto", "script"] = "auto",
        input_basis: Literal["camera", "world", "controller"] = "camera",
    ) -> None:
        radius = finite("radius", radius, 0.01)
        self._height = finite("height", height, 2 * radius)
        crouched = max(height * _CROUCHED, 2 * radius) if crouch_height is None else crouch_height
        self._crouch_height = finite("crouch_height", crouched, 2 * radius, height)
        level = math.cos(math.radians(finite("max_slope", max_slope, 0, 89))) - 1e-9
        self._capsule = SweptCapsule(radius, self._height, level, non_negative("step_height", step_height))
        self._squeeze = Squeeze(self._capsule)
        self._gravity = None if gravity is None else non_negative("gravity", gravity)
        self.speed, self.jump_height, self.gravity_scale = speed, jump_height, gravity_scale
        self.move_with_ground, self.input, self.input_basis = move_with_ground, input, input_basis
        self._velocity = self._wanted = self._inherited = self._ground_velocity = Vector3()
        self._ground: Hit | None = None
        self._ground_normal: Vector3 | None = None
        self._wall_normal: Vector3 | None = None
        self._jump: float | None = None
        self._jump_held = self._jump_button = self._crouch_button = self._wants_crouch = self._blocked = False
        self._just_placed = True

    def move(self, direction: Coordinates, speed: float) -> None:
        """Ask for this horizontal velocity, for one step. A direction shorter than 1 asks for part of the speed."""
        self._require_started()
        way = checked_vector3("direction", direction).horizontal()
        self._wanted = way * (non_negative("speed", speed) / max(way.length(), 1.0))

    def jump(self, height: float | None = None) -> None:
        """Jump by `height` metres on the next step, if grounded and standing. Calling on every step jumps once."""
        self._require_started()
        self._jump = self.jump_height if height is None else non_negative("height", height)

    def crouch(self, on: bool) -> None:
        """Crouch, or stand up again as soon as there is headroom."""
        self._require_started()
        self._wants_crouch = bool(on)

    def set_velocity(self, velocity: Coordinates) -> None:
        """Replace the velocity. If it points upwards, it lifts the character off the ground.

        In the air, the speed that moving ground gave the character stays if x and z are unchanged, as in a double
        jump. Otherwise it stays only as far as the new velocity still goes that way.
        """
        self._require_started()
        before, self._velocity = self._velocity, checked_vector3("velocity", velocity)
        inherited = self._inherited.length()
        if inherited and (self._velocity - before).horizontal().length() > SMALLEST:
            self._inherited *= min(max(self._velocity.dot(self._inherited.normalized()) / inherited, 0.0), 1.0)

    def add_velocity(self, change: Coordinates) -> None:
        """Add to the velocity; the character has no mass."""
        self._require_started()
        self._velocity = checked_vector3("velocity", self._velocity + checked_vector3("velocity", change))

    @property
    def velocity(self) -> Vector3:
        """On the ground it is relative to the ground; in the air it includes what the ground gave it."""
        return self._velocity

    @property
    def grounded(self) -> bool:
        return self._ground is not None

    @property
    def crouching(self) -> bool:
        return self._capsule.height < self._height

    @property
    def heading(self) -> float:
        """This is the entity's yaw in degrees: 0 faces -z, and 90 faces -x."""
        return self.entity.rotation.y

    @property
    def ground_normal(self) -> Vector3 | None:
        """This is the normal of the surface under the feet, even of one too steep to stand on.

        It is None in the air.
        """
        return self._ground_normal

    @property
    def ground_entity(self) -> Entity | None:
        return _entity_of(self._ground.solid if self._ground else None)

    @property
    def ground_velocity(self) -> Vector3:
        """This is how fast moving ground carried the character on the last step."""
        return self._ground_velocity

    @property
    def squeezed_by(self) -> Entity | None:
        """This is a moving solid that closed on the character on the last step.

        It pushes only as far as there is room.
        """
        return _entity_of(self._squeeze.closing)

    @property
    def wall_normal(self) -> Vector3 | None:
        """This is the normal of the last surface too steep to stand on that the last step walked into."""
        return self._wall_normal

    @property
    def blocked(self) -> bool:
        """This says whether the last step ran into something that it could neither climb nor slide past."""
        return self._blocked

    def _step(self, solids: Sequence[Solid]) -> None:
        entity, dt = self.entity, self.entity.world.dt
        jump = self._take_input()
        carrier = self._ground.solid if self._ground and self.move_with_ground and self._ground.solid.alive else None
        feet, carried = self._ride(solids, carrier)
        was_closing = self._squeeze.closing
        feet = self._squeeze.resolve(solids, feet, carrier)
        if (by := self.squeezed_by) and was_closing is None:
            entity.world._emit(CharacterSqueezed(entity, by))
        solids = [solid for solid in solids if solid not in self._squeeze.stuck]
        self._fit_height(solids, feet)
        if self._just_placed:
            self._just_placed = False
            found = Move(feet, self._velocity)
            self._capsule.settle(solids, found, OVERLAP)
            self._ground = found.ground

        was_grounded = self.grounded
        walking = was_grounded and self._velocity.y <= 0
        self._accelerate((GROUND_ACCELERATION if walking else AIR_ACCELERATION) * dt)
        gravity = (entity.world.gravity.length() if self._gravity is None else self._gravity) * self.gravity_scale
        if jump and gravity and walking and not self.crouching:
            self._velocity, walking = self._velocity.horizontal() + UP * math.sqrt(2 * gravity * jump), False
            entity.world._emit(CharacterJumped(entity))
        move = self._walk(solids, feet, dt) if walking else self._fly(solids, feet, gravity, dt)
        self._finish(move, was_grounded, carried)

    def _take_input(self) -> float | None:
        """Let the device drive if it should, and return the height of a jump that was pressed just now."""
        jump = None if self._jump_held else self._jump
        self._jump_held, self._jump = self._jump is not None, None
        if self.input == "script":
            return jump
        world = self.entity.world
        device = world.input
        self._turn(-device.look * world.dt)
        if any(device.move):
            yaw = {"camera": world.camera.view_yaw, "world": 0.0, "controller": self.heading}[self.input_basis]
            (right, forward), cos, sin = device.move, math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
            self.move((right * cos - forward * sin, 0, -right * sin - forward * cos), self.speed)
        if device.crouch != self._crouch_button:
            self._wants_crouch = self._crouch_button = device.crouch
        pressed, self._jump_button = device.jump and not self._jump_button, device.jump
        return self.jump_height if pressed else jump

    def _turn(self, degrees: float) -> None:
        self.entity._rotation += (0.0, degrees, 0.0)

    def _ride(self, solids: Sequence[Solid], carrier: Solid | None) -> tuple[Vector3, Vector3]:
        """Follow moving ground, and return where the feet are then and how fast they were carried."""
        feet = self.entity._position
        if carrier is None or not carrier._has_moved() or carrier in self._squeeze.stuck:
            return feet, Vector3()
        self._turn(carrier._turn())
        others = [solid for solid in solids if solid is not carrier and solid not in self._squeeze.stuck]
        carried = self._capsule.slide(others, feet, carrier._carry(feet), Vector3(), walking=False).feet
        return carried, (carried - feet) * (1 / self.entity.world.dt)

    def _fit_height(self, solids: Sequence[Solid], feet: Vector3) -> None:
        capsule = self._capsule
        if self._wants_crouch:
            capsule.height = self._crouch_height
        elif self.crouching and not capsule.sweep(solids, feet, UP * (self._height - capsule.height)):
            capsule.height = self._height

    def _accelerate(self, most: float) -> None:
        change = self._wanted + self._inherited - self._velocity.horizontal()
        if self._ground_normal and not self.grounded:
            # Steering is stronger than gravity, and would hold the character on a slope too steep to stand on.
            downhill = self._ground_normal.horizontal().normalized()
            change -= downhill * min(change.dot(downhill), 0.0)
        self._velocity += change * (most / max(change.length(), most))
        self._wanted = Vector3()

    def _walk(self, solids: Sequence[Solid], feet: Vector3, dt: float) -> Move:
        ground, velocity = self._ground, self._velocity.horizontal()
        if ground and ground.solid in self._squeeze.stuck:  # a lift has risen past its feet, and still bears it
            move = self._capsule.slide(solids, feet, velocity * dt, velocity, walking=True)
            move.ground = ground
            return move
        contact = self._capsule.radius * (1 - ground.normal.y) if ground else 0.0
        return self._capsule.walk(solids, feet, velocity, dt, feet.y + contact)

    def _fly(self, solids: Sequence[Solid], feet: Vector3, gravity: float, dt: float) -> Move:
        # The mean of the two speeds follows the parabola exactly, so a jump is as high at any step length.
        path = (self._velocity - UP * (gravity * dt / 2)) * dt
        move = self._capsule.slide(solids, feet, path, self._velocity - UP * (gravity * dt), walking=False)
        if move.velocity.y <= 0:
            self._capsule.settle(solids, move, OVERLAP if move.ground else 0.0)
        return move

    def _finish(self, move: Move, was_grounded: bool, carried: Vector3) -> None:
        ground, velocity = move.ground, move.velocity
        has_stalled = velocity.horizontal().length() <= _STALLED * self._velocity.horizontal().length()
        self._blocked = bool(move.wall) and has_stalled
        if ground:
            if not was_grounded and self.move_with_ground:
                velocity -= ground.solid._carry(move.feet) * (1 / self.entity.world.dt)
            velocity, self._inherited = velocity.horizontal(), Vector3()
        elif was_grounded:
            velocity, self._inherited = velocity + carried, carried.horizontal()
        self.entity._position, self._velocity = move.feet, velocity
        self._ground, self._wall_normal = ground, move.wall
        self._ground_velocity = carried if ground else Vector3()
        self._ground_normal = move.steep
        if ground:
            self._ground_normal = ground.face if ground.face.y >= self._capsule.level else ground.normal

    def _start(self) -> None:
        self.entity.world._stage(CharacterStage).controllers[self] = None

    def _stop(self) -> None:
        super()._stop()
        del self.entity.world._stage(CharacterStage).controllers[self]

    def _place(self, position: Vector3, rotation: Vector3) -> None:
        if position != self.entity._position:
            self._ground, self._ground_normal, self._just_placed = None, None, True
            self._squeeze.stuck.clear()

    def _dump(self) -> dict[str, Any]:
        ground = self.ground_entity
        state = {"velocity": [*self._velocity], "grounded": self.grounded, "crouching": self.crouching}
        return {"controller": {**state, "ground_entity": ground.key if ground else None}}


def _entity_of(solid: Solid | None) -> Entity | None:
    return solid.entity if solid and solid.alive else None
