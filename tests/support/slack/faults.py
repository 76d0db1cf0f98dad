"""Failures that a test asks for."""

from collections import defaultdict
from dataclasses import dataclass

from aiohttp import web


@dataclass(frozen=True)
class Fault:
    status: int | None = None
    """0 cuts the connection. The default is 200 with an `error` and 500 without."""
    error: str | None = None
    after_effect: bool = False
    retry_after: float = 0

    def response(self, http):
        if self.status == 0:
            if http.transport:
                http.transport.abort()
            return web.Response()
        if self.status == 429:
            body = {"ok": False, "error": self.error or "ratelimited"}
            return web.json_response(body, status=429, headers={"Retry-After": f"{self.retry_after:g}"})
        if self.error:
            return web.json_response({"ok": False, "error": self.error}, status=self.status or 200)
        return web.Response(status=self.status or 500, text="<h1>Server Error</h1>", content_type="text/html")


@dataclass
class _Plan:
    fault: Fault
    times: float
    when: object


class Faults:
    def __init__(self):
        self._plans = defaultdict(list)

    def plan(self, method, fault, times, when):
        self._plans[method].append(_Plan(fault, times, when))

    def take(self, method, params, chaos):
        for plan in self._plans.get(method, []):
            if plan.times > 0 and (plan.when is None or plan.when(params)):
                plan.times -= 1
                return plan.fault
        options = chaos and chaos(method, params)
        return Fault(**{key: value for key, value in options.items() if key != "times"}) if options else None
