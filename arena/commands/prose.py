"""The humanizer's commands."""

import re
from dataclasses import replace

from arena.budget import rewrite_meter
from arena.commands.context import Context
from arena.commands.spec import Group, Option, Target, Words, command
from arena.debate import events as ev
from arena.debate.review import require_unclosed
from arena.errors import Refusal
from arena.ledger import hypotheses, notes, rewrites
from arena.ledger.rewrites import Choice, Rewrite, Wording
from arena.ledger.scope import Scope
from arena.text import clean, clip, hypothesis_text
from arena.views import rewrites as views
from arena.views.posts import notice
from humanizer.options import PROFILES, Options, usable

_REWRITE = Words("rewrite", "Such as R-12. Left out, your latest")
_NAME = re.compile(r"R-?(\d{1,15})", re.IGNORECASE)


@command(
    "humanize",
    Group.PROSE,
    target=Target.OPTIONAL,
    words=Words("text", "The prose to edit", from_files=True),
    options=(
        Option("fast", "One try"),
        Option("balanced", "Up to three tries"),
        Option("quality", "Up to five tries"),
        Option("proofread", "Only fix grammar and clarity, with the fewest edits"),
        Option("style", "An instruction, or a sample of your own writing", str, placeholder='"…"'),
    ),
    private=True,
)
async def humanize(ctx: Context) -> None:
    """Make prose read naturally without changing what it says. Given an id, reword that hypothesis."""
    given, h = ctx.arguments.options, ctx.outcome.hypothesis
    if not ctx.text and h is None:
        raise Refusal("There is no text. Write `!humanize TEXT`, attach a text file, or reply to a message.")
    profiles = [name for name in PROFILES if given.get(name)]
    if len(profiles) > 1:
        raise Refusal("Choose one of `--fast`, `--balanced` and `--quality`.")
    options = Options(next(iter(profiles), None), bool(given.get("proofread")), clean(given.get("style", "")))
    await _edit(ctx, h.text if h else _with_id(ctx), options)


@command("retry", Group.PROSE, target=Target.NONE, words=_REWRITE, private=True)
async def retry(ctx: Context) -> None:
    """Have another try at a rewrite, with the next strategy."""
    number, rewrite = await _own(ctx)
    wording = await _wording(ctx, number)
    if rewrite.hypothesis:
        ctx.outcome.hypothesis = await hypotheses.load(ctx.tx, rewrite.hypothesis)
    if rewrite.choice is None:
        await rewrites.choose(ctx.tx, number, Choice.RETRIED)
    options = Options(rewrite.profile, bool(rewrite.proofread), wording.style, attempt=rewrite.attempt + 1)
    await _edit(ctx, ctx.h.text if rewrite.hypothesis else wording.original, options)


@command("keep", Group.PROSE, target=Target.NONE, words=_REWRITE, private=True)
async def keep(ctx: Context) -> None:
    """Keep a rewrite. New wording for a hypothesis becomes its next version."""
    number, rewrite = await _own(ctx)
    wording = await _wording(ctx, number)
    if rewrite.choice == Choice.KEPT:
        raise Refusal("You have kept R-{} already.", number)
    if wording.text == wording.original:
        raise Refusal("R-{} changed nothing, so there is nothing to keep.", number)
    await rewrites.choose(ctx.tx, number, Choice.KEPT)
    if rewrite.hypothesis is None:
        ctx.reply(notice("Kept R-{}.", number))
        return
    h = ctx.outcome.hypothesis = await hypotheses.load(ctx.tx, rewrite.hypothesis)
    ctx.require_author("revise")
    require_unclosed(h, "revise")
    if h.version != rewrite.version:
        raise Refusal("{0} has changed since that rewrite. `!humanize {0}` words its new text.", h.id)
    ctx.reply(notice("Kept R-{} as version {} of {}.", number, h.version + 1, h.id))
    await ctx.record(ev.Revised(by=ctx.person, text=hypothesis_text(wording.text)))


@command("discard", Group.PROSE, target=Target.NONE, words=_REWRITE, private=True)
async def discard(ctx: Context) -> None:
    """Discard a rewrite, and erase its text from the ledger."""
    number, rewrite = await _own(ctx)
    if rewrite.choice == Choice.KEPT and rewrite.hypothesis:
        raise Refusal("R-{} is a version of its hypothesis now. `!revise` changes that.", number)
    await rewrites.choose(ctx.tx, number, Choice.DISCARDED)
    ctx.reply(notice("Discarded R-{}, and erased its text from the ledger.", number))


@command(
    "detect",
    Group.PROSE,
    target=Target.NONE,
    words=Words("text", "The prose to score, or one of your rewrites, such as R-12", True, from_files=True),
    writes=False,
    private=True,
)
async def detect(ctx: Context) -> None:
    """Estimate how machine-written a text reads. Only you see the answer."""
    texts = [ctx.text]
    if _NAME.fullmatch(ctx.text):
        wording = await _wording(ctx, (await _own(ctx))[0])
        texts = [wording.original, wording.text]

    async def score() -> None:
        found = [await ctx.app.editor.detect(text) for text in texts]
        ctx.reply(views.scores_post(found[0], found[-1]))
        ctx.outcome.data = [views.detection_data(found[-1])]

    ctx.afterwards = score


def _with_id(ctx: Context) -> str:
    """Prose may well begin with an id, as in "HT-0042 shows that"."""
    return f"{ctx.arguments.id} {ctx.text}" if ctx.arguments.id else ctx.text


async def _edit(ctx: Context, text: str, options: Options) -> None:
    app, workspace, person, h = ctx.app, ctx.caller.workspace, ctx.person.id, ctx.outcome.hypothesis
    usable(text)
    if paused := await notes.read(ctx.tx, notes.PAUSE):
        raise Refusal("{} Try again later.", paused)
    options = replace(options, glossary=list(await rewrites.glossary(ctx.tx, ctx.caller.scope)))
    recipients = app.editor.recipients
    is_first = bool(recipients) and not await rewrites.was_told(ctx.tx, person, recipients)

    async def edit() -> None:
        if is_first:
            await ctx.say(views.disclosure(recipients))
            async with app.ledger.transaction() as tx:
                await rewrites.note_told(tx, person, recipients)
        meter = rewrite_meter(app.ledger, workspace, person, app.settings.budget)
        result = await app.editor.humanize(text, options, meter)
        number = None
        # A file that is edited from a shell gets no buttons, so its words need not be stored.
        if h or ctx.caller.can_be_asked:
            rewrite = Rewrite(
                workspace=workspace,
                person=person,
                hypothesis=h.key if h else None,
                version=h.version if h else None,
                profile=options.profile,
                proofread=options.proofread,
                attempt=options.attempt,
                editor=result.editor,
                decision=result.decision,
                score_before=result.before.score,
                score_after=result.after.score,
                audience=person if ctx.caller.in_private else ctx.caller.audience,
            )
            async with app.ledger.transaction() as tx:
                number = await rewrites.add(tx, rewrite, Wording(text, result.text, options.style))
        ctx.reply(views.rewrite_post(result, number, h, with_score=ctx.caller.is_alone))
        ctx.outcome.data = [views.result_data(result, number)]

    ctx.afterwards = edit


async def _own(ctx: Context) -> tuple[int, Rewrite]:
    named = _NAME.fullmatch(f"R{ctx.text}" if ctx.text.isdecimal() else ctx.text)
    if ctx.text and not named:
        raise Refusal("“{}” names no rewrite. They look like R-12.", clip(ctx.text, 40))
    # What they gave in private stays there, unless nobody else sees the answer.
    scope = Scope(ctx.caller.workspace) if ctx.caller.is_alone else ctx.caller.scope
    number = int(named[1]) if named else await rewrites.latest(ctx.tx, scope, ctx.person.id)
    if number is None:
        raise Refusal("You have no rewrite here yet. `!humanize TEXT` makes one.")
    rewrite = await rewrites.find(ctx.tx, scope, number)
    if rewrite is None or rewrite.person != ctx.person.id:
        raise Refusal("R-{} is not one of your rewrites here. `!humanize TEXT` makes one.", number)
    return number, rewrite


async def _wording(ctx: Context, number: int) -> Wording:
    if wording := await rewrites.wording(ctx.tx, number):
        return wording
    raise Refusal("The text of R-{} has been erased. Give it to `!humanize` again.", number)
