"""A model that applies a function to the paragraph in its prompt, and as a judge finds all the same."""

import asyncio
import re

from agents.models import Spend
from tests.support.table import MODEL


def paragraph_in(prompt):
    return re.search(r"(?s)<data-\w+>\n(.*)\n</data", prompt.changing)[1]


def plainer(text):
    return text.replace("utilized", "used")


class Rewriter:
    name = MODEL

    def __init__(self, change=plainer, seconds=0):
        self.change, self.seconds = change, seconds
        self.prompts, self.at_once, self.most_at_once = [], 0, 0
        self.doubts = "\0"
        """As a judge it is unsure of a text with this in it."""

    @property
    def seen(self):
        return [paragraph_in(prompt) for prompt in self.prompts]

    async def write(self, prompt, meter):
        call = await meter.reserve(MODEL, Spend(100, 900))
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        await asyncio.sleep(self.seconds)
        self.at_once -= 1
        await meter.settle(call, Spend(10, 10))
        self.prompts.append(prompt)
        return self.change(paragraph_in(prompt))

    async def ask(self, prompt, reply, meter, verify=None):
        ids = re.findall(r"(?m)^([A-Z]\d+): ", f"{prompt.stable}\n{prompt.changing}")
        verdict = "unsure" if self.doubts in prompt.stable else "same"
        found = [
            {"id": id_, "found_in": [o for o in ids if o[0] != id_[0]], "reason": "Hm.", "verdict": verdict}
            for id_ in ids
        ]
        return reply.model_validate({"sentences": found})
