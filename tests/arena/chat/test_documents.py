"""A document in chat: it comes back privately, whatever became of the interaction."""

from tests.support.rewriter import Rewriter
from tests.support.slack import buttons, shown
from tests.support.word import long_docx

TEXT = b"We utilized 12 pumps.\n\nThey utilized a filter.\n"


def doubter():
    model = Rewriter()
    model.doubts = "filter"
    return model


async def test_on_slack_one_message_shows_progress_and_a_button_gives_the_final_file(join):
    team = await join(doubter())
    direct = team.slack.dm(team.author)

    def files():
        found = [file for post in team.posts(direct) for file in post.get("files", ())]
        return {file["name"]: team.slack.file_bytes(file["id"]) for file in found}

    await team.say("!humanize", files=[("paper.md", TEXT)])
    assert not any("pumps" in text or "filter" in text for text in team.said())
    [progress] = [text for text in team.said(direct) if "chunks done" in text]
    assert "2 of 2" in progress and "costs about" in progress
    assert (
        files()["paper.edited.md"] == TEXT.replace(b"utilized", b"used")
        and b"<ins>" in files()["review.html"]
    )
    [answer] = [post for post in team.posts(direct) if buttons(post)]
    assert "Chunk 2 is flagged" in shown(answer)
    async with team.away():
        pass
    await team.privately(team.slack.press(team.author, answer, "Refuse all flagged"))
    assert files()["paper.edited.md"] == TEXT.replace(b"utilized", b"used", 1)
    assert "not one of your" in await team.ask("!accept R-1", team.colleague)


async def test_on_discord_it_arrives_although_the_interaction_has_expired(connect):
    server = await connect(doubter())
    server.env.inject_error("POST", "/webhooks/*", status=401, code=50027, times=None)
    message = await server.author.send(
        server.channel, "", attachments=[("p.docx", long_docx(["We utilized it."]))]
    )
    await server.author.context_menu(server.channel, "Humanize", message)
    direct = server.author.user.dm_channel
    assert [file.filename for m in direct.history() for file in m.attachments] == [
        "p.edited.docx",
        "review.html",
    ]
    assert ["1 of 1" in text for text in server.said(direct) if "chunks done" in text] == [True]
    assert server.said(server.channel) == []


async def test_what_cannot_be_edited_is_refused_with_the_cause(team):
    for files, cause in (
        ([("a.pdf", b"%PDF-1.7")], "is a PDF"),
        ([("a.docx", bytes(9 * 2**20))], "over 8 MB"),
        ([("a.md", TEXT), ("b.md", TEXT)], "one document at a time"),
    ):
        assert cause in await team.ask("!humanize", files=files)
    assert await team.rows("SELECT * FROM errands") == []
