"""The inbox of events acted on, the outbox of posts owed, and the review cards that were posted."""

import time
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from arena.ledger import notes
from arena.ledger.database import Transaction
from arena.views.posts import Post, Update

_UPDATE = "update "
"""Begins the name of the note on a post about progress: when it last changed, and its message."""
_ABANDONED_SECONDS = 7 * 86400


class Address(BaseModel):
    """Where a reply goes."""

    model_config = ConfigDict(frozen=True)

    platform: str
    person: str
    room: str | None = None
    """Unset, the reply is a direct message."""
    event: str = ""
    """The platform's id of the message or interaction that is answered."""
    is_interaction: bool = False
    """Whether it answers a slash command, a form or a button, which wait for an answer."""
    private: bool = False

    @property
    def lane(self) -> str:
        return f"{self.person} {self.room}"


class Letter(NamedTuple):
    id: int
    token: str
    at: float
    post: Post
    parts_sent: int
    hypothesis: int | None
    address: Address | None
    after: str | None
    """The message that it must come after on the platform."""


class LiveCard(NamedTuple):
    room: str
    message: str


async def claim(tx: Transaction, key: str) -> bool:
    """Whether this is the first time that the platform's event is acted on."""
    return bool(await tx.rows("INSERT INTO inbox (key) VALUES (?) ON CONFLICT DO NOTHING RETURNING 1", key))


async def is_claimed(tx: Transaction, key: str) -> bool:
    return bool(await tx.rows("SELECT 1 FROM inbox WHERE key = ?", key))


async def owe(tx: Transaction, to: int | Address, platform: str, post: Post) -> None:
    """`to` is a hypothesis's key, for its thread, or an address."""
    where = (str(to), to, None) if isinstance(to, int) else (to.lane, None, to.model_dump_json())
    await tx.rows(
        "INSERT INTO outbox (lane, hypothesis, address, platform, post) VALUES (?, ?, ?, ?, ?)",
        *(*where, platform, post.model_dump_json()),
    )


async def readdress(tx: Transaction, hypothesis: int, platform: str) -> None:
    """The posts that are still owed go, whole, to the hypothesis's new place."""
    await tx.rows("UPDATE outbox SET platform = ?, parts_sent = 0 WHERE lane = ?", platform, str(hypothesis))
    await tx.rows("UPDATE hypotheses SET last_post = NULL WHERE key = ?", hypothesis)


async def lanes(tx: Transaction, platform: str) -> list[str]:
    """Those in which posts wait."""
    rows = await tx.rows("SELECT DISTINCT lane FROM outbox WHERE platform = ?", platform)
    return [lane for (lane,) in rows]


async def next_owed(tx: Transaction, platform: str, lane: str) -> Letter | None:
    rows = await tx.rows(
        "SELECT id, token, at, post, parts_sent, hypothesis, address, last_post "
        "FROM outbox LEFT JOIN hypotheses ON key = hypothesis "
        "WHERE lane = ? AND outbox.platform = ? ORDER BY id LIMIT 1",
        *(lane, platform),
    )
    if not rows:
        return None
    id_, token, at, post, parts_sent, hypothesis, address, after = rows[0]
    address = Address.model_validate_json(address) if address else None
    after = address.event if address else after
    return Letter(id_, token, at, Post.model_validate_json(post), parts_sent, hypothesis, address, after)


async def owed_since(tx: Transaction, hypothesis: int) -> float:
    since: float = await tx.value("SELECT coalesce(min(at), 0.0) FROM outbox WHERE lane = ?", str(hypothesis))
    return since


async def sent(tx: Transaction, letter: Letter, message: str | None, parts: int, of: int) -> None:
    if parts < of:
        await tx.rows("UPDATE outbox SET parts_sent = ? WHERE id = ?", parts, letter.id)
    else:
        await drop(tx, letter)
    if letter.hypothesis and message:
        await tx.rows("UPDATE hypotheses SET last_post = ? WHERE key = ?", message, letter.hypothesis)


async def redirect(tx: Transaction, letter: Letter, address: Address) -> None:
    await tx.rows(
        "UPDATE outbox SET address = ?, parts_sent = 0 WHERE id = ?", address.model_dump_json(), letter.id
    )


async def drop(tx: Transaction, letter: Letter) -> None:
    await tx.rows("DELETE FROM outbox WHERE id = ?", letter.id)


async def is_superseded(tx: Transaction, letter: Letter, address: Address, update: Update) -> bool:
    """Whether a later update with the same identity waits in the lane."""
    rows = await tx.rows(
        "SELECT 1 FROM outbox WHERE lane = ? AND id > ? AND platform = ? "
        "AND json_extract(post, '$.update.identity') = ? LIMIT 1",
        *(address.lane, letter.id, address.platform, update.identity),
    )
    return bool(rows)


async def updated_message(tx: Transaction, address: Address, update: Update) -> str | None:
    """The message that the update takes the place of."""
    note = await notes.read(tx, _note_on(address, update))
    return note.partition(" ")[2] if note else None


async def note_update(tx: Transaction, address: Address, update: Update, message: str | None) -> None:
    if update.done == update.total:
        await notes.remove(tx, _note_on(address, update))
    elif message:
        await notes.write(tx, _note_on(address, update), f"{time.time()} {message}")


async def forget_abandoned_updates(tx: Transaction) -> None:
    """Work that failed or was stopped never reaches its total."""
    for name, note in (await notes.starting_with(tx, _UPDATE)).items():
        if float(note.partition(" ")[0]) < time.time() - _ABANDONED_SECONDS:
            await notes.remove(tx, _UPDATE + name)


def _note_on(address: Address, update: Update) -> str:
    return f"{_UPDATE}{address.platform} {address.lane} {update.identity}"


async def note_card(tx: Transaction, platform: str, message: str, hypothesis: int, number: int) -> None:
    await tx.rows("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?, 0)", platform, message, hypothesis, number)


async def find_card(tx: Transaction, platform: str, message: str) -> tuple[int, int] | None:
    """The hypothesis and the card number that a message stands for."""
    rows = await tx.rows(
        "SELECT hypothesis, number FROM cards WHERE platform = ? AND message = ?", platform, message
    )
    return (rows[0][0], rows[0][1]) if rows else None


async def live_cards(tx: Transaction, platform: str, most: int) -> list[LiveCard]:
    rows = await tx.rows(
        "SELECT thread, message FROM cards INDEXED BY cards_live JOIN hypotheses ON key = hypothesis "
        "WHERE cards.platform = ? AND NOT retired AND thread IS NOT NULL ORDER BY hypothesis DESC LIMIT ?",
        *(platform, most),
    )
    return [LiveCard(*row) for row in rows]


async def retire_cards(tx: Transaction, hypothesis: int) -> list[str]:
    """The messages of cards that have just stopped being live: all but a waiting hypothesis's latest."""
    rows = await tx.rows(
        "UPDATE cards SET retired = 1 WHERE hypothesis = ?1 AND NOT retired AND ("
        "number < (SELECT max(number) FROM cards WHERE hypothesis = ?1) "
        "OR (SELECT status FROM hypotheses WHERE key = ?1) NOT IN ('escalated', 'in_review')"
        ") RETURNING message",
        hypothesis,
    )
    return [message for (message,) in rows]
