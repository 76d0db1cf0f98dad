from tests.support.table import MODEL, ScriptedModel

TEXT = (
    "It is important to note that we utilized 12 pumps in the study, and @everyone saw that E = m*v*v held. "
    "Moreover, the team delved into the records of the old station in order to learn how the pumps had been "
    "run during the long winters of the past."
)
PLAIN = "We used 12 pumps in the study, and @everyone saw that E = m*v*v held."


def shown(result):
    return "\n".join(message.content for message in [result.response, *result.followups] if message)


async def test_the_companion_answers_in_its_own_name_and_keeps_the_score_private(server):
    await server.author.send(server.channel, f"!humanize {TEXT}")
    [post] = server.seats
    assert post.json["username"] == "✍️ Humanizer (rules)" and post.json["allowed_mentions"] == {"parse": []}
    assert f"```\n{PLAIN}" in post.json["content"] and "~~Moreover, the~~ **The**" in post.json["content"]
    assert "Score" not in post.json["content"]
    await server.restart()
    message = server.channel.history()[-1]
    score = await server.author.click(message, label="Score (only you see it)")
    assert score.ephemeral and "**Score** 0." in shown(score)
    assert "not one of your" in shown(await server.colleague.click(message, label="Keep"))
    assert "Kept R-1" in shown(await server.author.click(message, label="Keep"))


async def test_the_slash_command_opens_a_form_that_names_the_provider(connect):
    server = await connect(ScriptedModel(editor=["We used 12 pumps.", "We made use of 12 pumps."]))
    form = await server.author.slash(server.channel, "humanize", fast=True)
    assert MODEL in str(form.modal)
    result = await server.author.submit_modal(form, {"text": "We utilized 12 pumps."})
    assert all(message.ephemeral for message in result.followups)
    assert "We used 12 pumps." in shown(result) and "No score" in shown(result)
    again = await server.author.click(
        result.followups[-1] if result.followups else result.response, label="Another try"
    )
    assert again.ephemeral and "made use of" in shown(again)


async def test_a_message_can_be_picked_from_its_menu_or_replied_to(server):
    message = await server.colleague.send(server.channel, TEXT)
    result = await server.author.context_menu(server.channel, "Humanize", message)
    assert result.ephemeral and PLAIN in shown(result) and "**Score**" in shown(result)
    await server.author.send(server.channel, "!humanize", reply_to=message)
    assert PLAIN in server.seats[-1].json["content"]


async def test_a_score_asked_for_in_a_channel_comes_by_direct_message(server):
    await server.author.send(server.channel, f"!detect {TEXT}")
    assert server.said(server.channel) == ["I sent you the answer by direct message."]
    assert "**Score** 0." in server.requests("POST", "/channels/")[0].json["content"]


async def test_a_long_rewrite_comes_as_a_file(server):
    channel = server.channel_without("manage_webhooks")
    await server.author.send(channel, "!humanize", attachments=[("message.txt", f"{TEXT}\n\n".encode() * 12)])
    answer = channel.history()[-1]
    assert "Humanizer" in server.said(channel)[0]
    assert (await answer.attachments[0].read()).decode().count(PLAIN) == 12


async def test_without_the_permission_to_attach_it_comes_in_parts(server):
    channel = server.channel_without("manage_webhooks", "attach_files")
    await server.author.send(channel, "!humanize", attachments=[("message.txt", f"{TEXT}\n\n".encode() * 12)])
    assert "".join(server.said(channel)).count(PLAIN) == 12


async def test_served_alone_it_offers_no_debate(connect):
    server = await connect(only="humanizer")
    assert "challenge" not in server.author.available_commands(server.channel)
    await server.author.send(server.channel, "!challenge Ice melts.")
    assert server.said(server.channel) == []
