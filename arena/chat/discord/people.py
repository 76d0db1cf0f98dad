"""Who is who on Discord."""

import discord

from arena.commands.context import Caller
from arena.debate.events import Person
from arena.debate.state import Place
from arena.text import clip
from arena.views.posts import Post
from config.settings import Reviewers

PLATFORM = "discord"


def caller(user: discord.User | discord.Member, channel_id: int, reviewers: Reviewers) -> Caller:
    if isinstance(user, discord.Member):
        workspace, is_reviewer = f"{PLATFORM}:{user.guild.id}", _is_reviewer(user, reviewers)
    else:
        workspace, is_reviewer = f"{PLATFORM}:dm:{user.id}", True
    person = Person(id=f"{PLATFORM}:{user.id}", name=clip(user.display_name, 80))
    place = Place(PLATFORM, str(channel_id))
    return Caller(workspace, person, is_reviewer, place, in_private=not isinstance(user, discord.Member))


def user_id(person: str | None) -> int | None:
    """The Discord id of a person, who may instead have used the command line."""
    platform, _, id_ = (person or "").partition(":")
    return int(id_) if platform == PLATFORM else None


def pinged(
    post: Post, guild: discord.Guild | None, reviewers: Reviewers
) -> tuple[list[str], discord.AllowedMentions]:
    """The mentions that code adds to a post, and the permission to ping those and nobody else."""
    users = [person] if (person := user_id(post.ping_person)) else []
    roles = []
    if post.ping_reviewers and guild:
        users += [int(user) for user in reviewers.users if user.isdecimal()]
        if not (reviewers.users or reviewers.roles) and guild.owner_id:
            users.append(guild.owner_id)
        roles = [role for role in guild.roles if _is_named(role, reviewers) and not role.is_default()]
    allowed = discord.AllowedMentions(
        everyone=False, users=[discord.Object(user) for user in users], roles=roles, replied_user=False
    )
    return [*(f"<@{user}>" for user in users), *(role.mention for role in roles)], allowed


def _is_reviewer(member: discord.Member, reviewers: Reviewers) -> bool:
    if not (reviewers.users or reviewers.roles):
        return member.guild_permissions.manage_guild
    return str(member.id) in reviewers.users or any(_is_named(role, reviewers) for role in member.roles)


def _is_named(role: discord.Role, reviewers: Reviewers) -> bool:
    names = {name.casefold().removeprefix("@") for name in reviewers.roles}
    return str(role.id) in names or role.name.casefold().removeprefix("@") in names
