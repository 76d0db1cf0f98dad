"""One request through pydantic-ai.

Only its direct API is used: the banner and the online version check belong to `Agent`.
"""

import asyncio
import json
import warnings

import httpx2
from pydantic_ai.direct import model_request
from pydantic_ai.messages import CachePoint, ModelRequest, ModelResponse, TextPart, UserPromptPart
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from agents.models import providers
from agents.models.contract import ModelUnavailable, Prompt
from agents.models.endpoint import Endpoint
from agents.models.exchange import Answer, Failure, Tokens
from agents.models.failures import diagnose
from config import Settings

CONNECT_SECONDS = 10

# pydantic-ai leaves the temperature out for a model that takes none, as it should, and warns each time.
warnings.filterwarnings("ignore", message="Sampling parameters")


class Connection:
    def __init__(self, settings: Settings, endpoint: Endpoint) -> None:
        self._settings = settings
        self._endpoint = endpoint
        self.takes_temperature = True
        try:
            # Longer than the deadline in `send`, so that the deadline is what ends a slow request.
            timeout = httpx2.Timeout(settings.calls.timeout_seconds + 10, connect=CONNECT_SECONDS)
            # The queue bounds the calls in flight. A second bound would have them wait out their deadline.
            limits = httpx2.Limits(max_connections=None, max_keepalive_connections=20)
            self._http = httpx2.AsyncClient(timeout=timeout, limits=limits)
            self._model = providers.build(endpoint, self._http)
            self.takes_schemas = self._model.profile.get("supports_json_schema_output", False)
        except Exception as error:
            raise ModelUnavailable(
                f"{endpoint.name} could not be set up ({type(error).__name__}). "
                f"Check the model's name, {endpoint.url_setting} and any proxy variables."
            ) from None

    async def send(self, prompt: Prompt, schema: str | None) -> Answer | Failure:
        calls = self._settings.calls
        parameters = ModelRequestParameters()
        if schema:
            shape = OutputObjectDefinition(json.loads(schema), name="reply", strict=True)
            parameters = ModelRequestParameters(output_mode="native", output_object=shape)
        options = ModelSettings(max_tokens=calls.max_output_tokens)
        if prompt.temperature is not None:
            options["temperature"] = prompt.temperature
        request = ModelRequest([self._user_part(prompt)], instructions=prompt.instructions or None)
        try:
            async with asyncio.timeout(calls.timeout_seconds):
                response = await model_request(
                    self._model,
                    [request],
                    model_settings=options,
                    model_request_parameters=parameters,
                    instrument=False,
                )
            return _answer(response)
        except Exception as error:
            # On a malformed response the SDKs raise anything from AttributeError to ValidationError.
            return diagnose(error, self._endpoint, self._settings)

    async def aclose(self) -> None:
        await self._http.aclose()

    def _user_part(self, prompt: Prompt) -> UserPromptPart:
        if self._endpoint.compatible or not prompt.stable.strip():
            # Every chat template takes one string, and these servers find a shared prefix by themselves.
            return UserPromptPart("\n\n".join(filter(None, (prompt.stable, prompt.changing))))
        changing = [f"\n\n{prompt.changing}"] if prompt.changing.strip() else []
        return UserPromptPart([prompt.stable, CachePoint(), *changing])


def _answer(response: ModelResponse) -> Answer:
    usage = response.usage
    text = "".join(part.content for part in response.parts if isinstance(part, TextPart))
    counts = (usage.input_tokens, usage.output_tokens, usage.cache_read_tokens, usage.cache_write_tokens)
    # A count beyond any context window is garbage, and may not fit the ledger. Zero has it estimated.
    tokens = Tokens(*(int(count) if 0 < count < 10**8 else 0 for count in counts))
    reasoning = response.thinking or ""
    match response.finish_reason:
        case "stop":
            return Answer(text, reasoning, "complete", tokens)
        case "length":
            return Answer(text, reasoning, "cut_off", tokens)
        case "content_filter":
            return Answer(text, reasoning, "refused", tokens)
        case _:
            return Answer(text, reasoning, "unreadable", tokens)
