"""A strict model of Slack on loopback: the Web API, Socket Mode, files and the people who use them.

    async with SlackServer() as slack:
        ada = slack.add_user("ada")
        lab = slack.add_channel("lab")
        ...  # Start the bot with slack.url, slack.bot_token and slack.app_token.
        await slack.connected()
        ts = await slack.say(ada, lab, "Hello")

It follows Slack's documentation and SDK. It has not been compared with the live service.
"""

from tests.support.slack.markup import buttons, pinged, shown
from tests.support.slack.server import SlackServer

__all__ = ["SlackServer", "buttons", "pinged", "shown"]
