"""The terms that the humanizer must never reword."""

import re

from arena.commands.context import Context
from arena.commands.spec import Group, Target, Words, command
from arena.errors import Refusal
from arena.ledger import rewrites
from arena.text import clip
from arena.views.posts import Post, line, notice

MAX_TERMS = 500
MAX_TERM_LENGTH = 80


@command(
    "glossary",
    Group.PROSE,
    target=Target.NONE,
    words=Words("terms", "add or remove, then terms with commas between. Left out, the list"),
)
async def glossary(ctx: Context) -> None:
    """List the terms that are never reworded here, or add or remove some."""
    known = await rewrites.glossary(ctx.tx, ctx.caller.scope)
    verb, *rest = ctx.text.split(None, 1) or ["list"]
    # A comma between digits or letters, as in 1,3-butadiene or N,N-dimethyl, is part of the term.
    parts = re.split(r"[;\n]|,(?=\s|$)|(?<=[a-z]{2}),", "".join(rest))
    terms = [term for part in parts if (term := " ".join(part.split()).strip('"“”'))]
    match verb.lower(), terms:
        case "add", [_, *_]:
            await _add(ctx, terms, known)
        case "remove", [_, *_]:
            await _remove(ctx, terms, known)
        case "list", []:
            listed = [line("Never reworded here:"), line("{}", "; ".join(known))]
            empty = [line("The glossary is empty. `!glossary add TERM, TERM` protects terms from rewording.")]
            ctx.reply(Post(blocks=list(listed if known else empty)))
        case _:
            raise Refusal("Write `!glossary add TERM, TERM`, `!glossary remove TERM`, or `!glossary` alone.")
    ctx.outcome.data = [{"term": term} for term in await rewrites.glossary(ctx.tx, ctx.caller.scope)]


async def _add(ctx: Context, terms: list[str], known: dict[str, str]) -> None:
    for term in terms:
        if len(term) > MAX_TERM_LENGTH or not any(char.isalnum() for char in term):
            raise Refusal("“{}” is no term: use up to {} characters.", clip(term, 40), MAX_TERM_LENGTH)
    if len({term.casefold() for term in (*known, *terms)}) > MAX_TERMS:
        raise Refusal("A glossary holds up to {} terms. `!glossary remove TERM` makes room.", MAX_TERMS)
    for term in terms:
        await rewrites.add_term(ctx.tx, ctx.caller.workspace, ctx.caller.audience, term, ctx.person.id)
    ctx.reply(notice("Never reworded from now on: {}", "; ".join(terms)))


async def _remove(ctx: Context, terms: list[str], known: dict[str, str]) -> None:
    owners = {term.casefold(): person for term, person in known.items()}
    for term in terms:
        if term.casefold() not in owners:
            raise Refusal("“{}” is not in the glossary. `!glossary` lists it.", clip(term, 40))
        if owners[term.casefold()] != ctx.person.id and not ctx.caller.is_reviewer:
            raise Refusal("Only whoever added “{}”, or a reviewer, can remove it.", term)
        await rewrites.remove_term(ctx.tx, ctx.caller.scope, term)
    ctx.reply(notice("Removed from the glossary: {}", "; ".join(terms)))
