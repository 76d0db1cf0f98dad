"""Commands that answer with a file."""

from contextlib import suppress
from functools import partial

from arena.campaigns.campaign import State
from arena.commands.context import Context
from arena.commands.spec import Group, Target, command
from arena.errors import Refusal
from arena.ledger import accounts, campaigns
from arena.reports.chart import scores_chart
from arena.reports.documents import IN_CHAT, Room, campaign_report, hypothesis_report
from arena.reports.precision import precision_blocks, precisions
from arena.views import overview
from arena.views.posts import File, line, notice
from science import isolated

CHART = "scores.png"


@command("report", Group.READ, target=Target.OPTIONAL, takes_campaigns=True, writes=False)
async def report(ctx: Context) -> None:
    """Make an HTML report on a hypothesis or a campaign. With no id, on the latest campaign."""
    ledger, scope, h = ctx.app.ledger, ctx.caller.scope, ctx.outcome.hypothesis
    room = IN_CHAT if ctx.caller.place else Room()
    if h:
        id_, make = h.id, partial(hypothesis_report, ledger, scope, h, room)
    elif campaign := ctx.campaign or await campaigns.latest(ctx.tx, scope, *State):
        id_, make = campaign.id, partial(campaign_report, ledger, scope, campaign, room)
    else:
        raise Refusal("There is no campaign here yet. For one hypothesis, name it: `!report HT-0042`.")

    async def work() -> None:
        document = await make()
        post = notice("The report on {} is one HTML file, for any browser.", id_)
        if document.shortened:
            post.blocks.append(line("It is shortened to fit here. `arena report {}` gives all of it.", id_))
        post.files.append(File(name=f"{id_}.html", content=document.content, command=f"report {id_}"))
        ctx.reply(post)
        ctx.outcome.data = [{"id": id_, "bytes": len(document.content)}]

    ctx.afterwards = work


@command("scores", Group.READ, target=Target.NONE, writes=False)
async def scores(ctx: Context) -> None:
    """Show the points, by seat and by model, and the challenger's precision."""
    tallies = await accounts.standings(ctx.tx, ctx.caller.scope)
    counts = await accounts.flaw_counts(ctx.tx, ctx.caller.scope)
    post = overview.scores(tallies)
    post.blocks += precision_blocks(counts)
    ctx.outcome.data = [{"seat": tally.merit.seat, **tally._asdict()} for tally in tallies]

    async def draw() -> None:
        # A chart that cannot be drawn must not cost the figures.
        with suppress(isolated.Stopped):
            post.files.append(
                File(name=CHART, content=await isolated.run(partial(scores_chart, tallies, counts)))
            )
        ctx.reply(post)

    if not (tallies or precisions(counts)):
        ctx.reply(post)
    elif ctx.caller.place:
        ctx.afterwards = draw
    else:
        # A terminal shows only how to get a file, so nothing is drawn for it.
        post.files.append(File(name=CHART, content=b"", command=f"scores -o {CHART}"))
        ctx.reply(post)
