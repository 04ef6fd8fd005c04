"""Objects join teams and leave them."""

from openrts.scenario import Kind
from openrts.sim.state.actor import Actor
from openrts.sim.state.team import Team
from openrts.sim.state.world import World
from openrts.sim.systems import missions


def join(world: World, team: Team, actor: Actor) -> None:
    leave(world, actor)
    actor.team, actor.group = team, team.group
    actor.autocreate_recruitable = team.definition.are_team_members_recruitable
    actor.destination = actor.retry_at = 0
    team.members += (actor,)
    if team.tag and team.tag.alive and (actor.stats.type.passengers or not team.definition.on_trans_only):
        world.logic.attach(actor, team.tag)
    missions.take_stance(world, actor)
    team.wake(world)


def leave(world: World, actor: Actor) -> None:
    """Take an object off its team, if it has one. The player's units keep the team's tag, and the computer's don't."""
    team = actor.team
    if team is None:
        return
    # In the game, a soldier who has been in the playable area marks his team as gone from the map, every frame.
    team.left_map |= bool(actor.stats.kind is Kind.INFANTRY and actor.locked)
    team.members = tuple(member for member in team.members if member is not actor)
    team.depleted = True
    actor.team = None
    if actor.tag is team.tag and not actor.house.human:
        world.logic.attach(actor, None)
    if actor.on_map:
        missions.idle(world, actor)
        world.call_recruiters(actor)
    team.wake(world)
