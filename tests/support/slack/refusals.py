"""The ways in which Slack says no."""


class Refusal(Exception):
    """An answer of `ok: false`."""

    def __init__(self, error, **fields):
        super().__init__(error)
        self.body = {"ok": False, "error": error, **fields}


class Violation(Refusal):
    """A refusal that a correct client never gets, because it broke a limit or a structure."""

    def __init__(self, error, detail):
        super().__init__(error, response_metadata={"messages": [f"[ERROR] {detail}"]})
        self.summary = f"{error}: {detail}"


class RateLimited(Refusal):
    def __init__(self, retry_after):
        super().__init__("ratelimited")
        self.retry_after = retry_after
