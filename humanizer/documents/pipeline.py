"""Edits a whole document: chunks it, skips what is fine or known, and edits the rest in parallel."""

import hashlib
from asyncio import to_thread
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Protocol

from agents.models import Allowance, Spend, estimated
from config import Settings
from humanizer import batch
from humanizer.documents import formats
from humanizer.documents.chunks import Chunk, chunks_of
from humanizer.documents.model import Document
from humanizer.documents.plan import Mode, Plan
from humanizer.documents.review import Entry, Measures, Outcome, Review
from humanizer.editor import NOT_ENGLISH, Editor, grade, is_foreign
from humanizer.options import MAX_LENGTH, Options
from humanizer.prompts import templates_digest
from humanizer.prose.language import foreign_language
from humanizer.results import Decision, Paragraph
from humanizer.surgical import revise

_FEW_WORDS = 8
_MOST_ADVICE = 200
_PROMPT_TOKENS, _CHARACTERS_PER_TOKEN = 900, 4


class Cache(Protocol):
    async def get(self, key: str) -> str | None: ...

    async def put(self, key: str, value: str) -> None: ...


class Progress(NamedTuple):
    done: int
    total: int
    """Of the chunks that need work."""
    cached: int
    estimate: Spend
    """For one try at each."""


@dataclass(frozen=True)
class Job:
    name: str
    document: Document
    plan: Plan
    options: Options
    meter: Allowance
    cache: Cache | None = None
    tell: Callable[[Progress], Awaitable[None]] | None = None
    """Called before anything is paid for, and after each chunk."""


async def edit_document(editor: Editor, settings: Settings, job: Job) -> Review:
    """Raises `BadInput`. An outage or a spent budget is no error: the review has the finished part."""
    return await _Run(editor, settings, job).review()


class _Run:
    def __init__(self, editor: Editor, settings: Settings, job: Job) -> None:
        self._editor = editor
        self._settings = settings
        self._job = job
        own = settings.documents
        profile = job.options.profile or settings.humanizer.profile
        self._options = replace(
            job.options, profile=profile, goals=own.style_goals, constraints=own.constraints
        )

    async def review(self) -> Review:
        job = self._job
        chunks = await to_thread(chunks_of, job.document.blocks, job.plan, self._options)
        sample = "\n\n".join(c.surroundings.revealed(c.text) for c in chunks[:100])[:MAX_LENGTH]
        outcomes, interruptions, cached = await self._outcomes(chunks, sample)
        entries = [self._entry(*item) for item in enumerate(zip(chunks, outcomes, strict=True), 1)]
        before = await self._measures([entry.revealed(entry.original) for entry in entries])
        texts = [entry.revealed(entry.text if entry.is_changed else entry.original) for entry in entries]
        return Review(
            name=job.name,
            editor=self._settings.editor,
            mode=job.plan.mode,
            auto_accept=job.plan.auto_accept,
            tracks_changes=formats.suffix_of(job.name) == ".docx",
            entries=entries,
            before=before,
            after=await self._measures(texts) if any(entry.is_changed for entry in entries) else before,
            advice=await to_thread(self._advice, entries),
            notes=list(job.document.notes),
            interruption=next(iter(interruptions), ""),
            unfinished=len(interruptions),
            cached=cached,
            usd=job.meter.usd,
            tokens=job.meter.tokens,
        )

    async def _outcomes(self, chunks: Sequence[Chunk], sample: str) -> tuple[list[Outcome], list[str], int]:
        job, is_mostly_foreign = self._job, bool(await to_thread(foreign_language, sample))
        outcomes: dict[int, Outcome] = {}
        cache, cached = job.cache if job.plan.has_model else None, 0
        for index, chunk in enumerate(chunks):
            if stored := cache is not None and await cache.get(self._key(chunk)):
                outcomes[index], cached = Outcome.model_validate_json(stored), cached + 1
            elif await to_thread(is_foreign, chunk.surroundings.revealed(chunk.text), is_mostly_foreign):
                outcomes[index] = Outcome(text=chunk.text, decision=Decision.UNCHANGED, reason=NOT_ENGLISH)
            elif await self._is_fine(chunk):
                outcomes[index] = Outcome(text=chunk.text, decision=Decision.UNCHANGED)
        waiting = [index for index in range(len(chunks)) if index not in outcomes]
        progress = Progress(
            0, len(waiting), cached, await to_thread(self._estimate, [chunks[i] for i in waiting])
        )
        editor = self._editor.paragraph_editor(sample, self._options, job.meter)

        async def edit(chunk: Chunk) -> Paragraph:
            nonlocal progress
            paragraph = await editor.edit(chunk.text, chunk.surroundings)
            if any(check.interrupted for check in paragraph.checks):
                # Nothing has judged its meaning, so it waits for the next run.
                return Paragraph(
                    chunk.text, chunk.text, Decision.UNCHANGED, interruption=paragraph.interruption
                )
            is_cut_short = paragraph.interruption and paragraph.decision is not Decision.ACCEPTED
            is_unread = paragraph.decision is Decision.REJECTED and not paragraph.candidates
            if cache is not None and not (is_cut_short or is_unread):
                await cache.put(self._key(chunk), _outcome(paragraph).model_dump_json())
            if job.tell and not paragraph.interruption:
                await job.tell(progress := progress._replace(done=progress.done + 1))
            return paragraph

        if job.tell:
            await job.tell(progress)
        jobs = [(chunks[index].text, partial(edit, chunks[index])) for index in waiting]
        paragraphs = await batch.edited(jobs, job.plan.workers)
        outcomes |= dict(zip(waiting, map(_outcome, paragraphs), strict=True))
        interruptions = [paragraph.interruption for paragraph in paragraphs if paragraph.interruption]
        return [outcomes[index] for index in range(len(chunks))], interruptions, cached

    async def _is_fine(self, chunk: Chunk) -> bool:
        """Hybrid mode spends nothing on a paragraph in which neither the rules nor the score find a fault."""
        options = self._options
        if not any(char.isalpha() for char in chunk.text):
            return True
        if self._job.plan.mode is not Mode.HYBRID or not chunk.is_whole or options.proofread or options.style:
            return False
        revision = await to_thread(revise, chunk.text, options.glossary)
        if revision.edits or revision.notes:
            return False
        score = (await self._editor.detect(chunk.surroundings.revealed(chunk.text)[:MAX_LENGTH])).score
        if score is None:
            return len(chunk.text.split()) < _FEW_WORDS
        return score < self._settings.humanizer.target_score

    def _key(self, chunk: Chunk) -> str:
        """Without the neighbours, or one changed paragraph would be paid for three times."""
        text, around = chunk.text.casefold(), chunk.surroundings
        terms = [term for term in self._options.glossary if term.casefold() in text]
        asked = replace(self._options, glossary=terms), self._settings.humanizer
        parts = chunk.text, around.readings, asked, self._editor.recipients, templates_digest()
        return hashlib.sha256(repr(parts).encode()).hexdigest()

    def _estimate(self, chunks: Sequence[Chunk]) -> Spend:
        if not self._job.plan.has_model:
            return Spend(0, 0)
        words = sum(len(chunk.text) for chunk in chunks) // _CHARACTERS_PER_TOKEN
        calls = 1 if self._editor.checks_meaning_locally else 2
        read = calls * len(chunks) * _PROMPT_TOKENS + (2 * calls - 1) * words
        return estimated(self._settings, self._settings.editor, read, calls * words)

    def _entry(self, number: int, pair: tuple[Chunk, Outcome]) -> Entry:
        (chunk, outcome), threshold = pair, self._job.plan.threshold or 0
        entry = Entry(
            **dict(outcome),
            number=number,
            section=chunk.surroundings.section,
            pieces=chunk.pieces,
            original=chunk.text,
            readings=dict(chunk.surroundings.readings),
        )
        if (
            entry.decision is Decision.ACCEPTED
            and entry.confidence is not None
            and entry.confidence < threshold
        ):
            entry.decision = Decision.FLAGGED
            entry.reason = f"The model's own confidence is {entry.confidence:g}, below {threshold:g}."
        return entry

    async def _measures(self, texts: Sequence[str]) -> Measures:
        whole = "\n\n".join(texts)
        score = (await self._editor.detect(whole[:MAX_LENGTH])).score
        return Measures(
            grade=await to_thread(grade, whole), score=score, vale=await self._editor.alerts(whole)
        )

    def _advice(self, entries: Sequence[Entry]) -> list[str]:
        advice: list[str] = []
        for entry in entries:
            if entry.reason != NOT_ENGLISH and len(advice) < _MOST_ADVICE:
                notes = revise(entry.text, self._options.glossary, proofread=self._options.proofread).notes
                advice += [f"Chunk {entry.number}, “{entry.revealed(n.text)}”: {n.advice}" for n in notes]
        return advice


def _outcome(paragraph: Paragraph) -> Outcome:
    return Outcome(**{name: getattr(paragraph, name) for name in Outcome.model_fields})
