import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.models import Allowance, ModelUnavailable
from config import Settings
from humanizer import BadInput
from humanizer.documents import archives, formats
from humanizer.documents.edits import edits_between
from humanizer.documents.model import ISLAND
from humanizer.documents.pipeline import Job, edit_document
from humanizer.documents.plan import Plan
from humanizer.documents.report import report
from humanizer.editor import Editor
from humanizer.options import Options
from humanizer.surgical.history import applied
from tests.support.rewriter import Rewriter, plainer
from tests.support.table import LIGHT, MODEL

PAPER = """\
---
title: We utilized pumps
---
# Methods we utilized

We utilized *E. coli* at $T = 300$ K [@lee2020], and the culture
grew for 12 hours.

The flasks were cleaned.

- The shaker ran all night. We utilized a timer.

# Results

They utilized a filter for the broth.

> We utilized a quote.
"""
EDITED = (
    PAPER.replace("utilized *E", "used *E")
    .replace("utilized a t", "used a t")
    .replace("utilized a f", "used a f")
)


class Cache(dict):
    async def get(self, key):
        return super().get(key)

    async def put(self, key, value):
        self[key] = value


async def run(text=PAPER, model=None, *, tokens=10**6, cache=None, own=None, name="paper.md", **asked):
    settings = Settings(model=MODEL if model else None, documents=own or {}, **LIGHT)
    document, told = formats.read(name, text.encode()), []

    async def tell(progress):
        told.append(progress)

    job = Job(name, document, Plan.of(settings, **asked), Options("fast"), Allowance(1, tokens), cache, tell)
    review = await edit_document(Editor(settings, lambda _: model), settings, job)
    return review, review.applied_to(document).decode(), told


async def test_with_no_model_the_rules_edit_the_prose_and_nothing_else():
    review, text, _ = await run()
    assert (text, review.mode, review.decision) == (EDITED, "surgical", "accepted")
    with pytest.raises(BadInput, match="needs a model"):
        await run(mode="holistic")


@pytest.mark.parametrize(
    ("mode", "sent"),
    [
        (None, ["We utilized [TERM", "We utilized a timer.", "They"]),
        ("holistic", ["We utilized [TERM", "The flasks", "The shaker", "They"]),
        ("surgical", ["We utilized [TERM", "We utilized a timer.", "They"]),
    ],
)
async def test_modes(mode, sent):
    _, text, _ = await run(model=(model := Rewriter()), mode=mode, own={"workers": 1})
    assert text == EDITED
    assert [seen[: len(start)] for seen, start in zip(model.seen, sent, strict=True)] == sent


async def test_the_prompt_has_the_context_and_the_house_style_and_none_of_the_math():
    own = {"style_goals": ["Be brief"], "constraints": ["Keep the past tense"], "workers": 1}
    await run(model=(model := Rewriter()), own=own)
    prompt = model.prompts[0]
    assert all(words in prompt.changing for words in ("Methods we", "The flasks", "stands for «E. coli»"))
    assert "Be brief" in prompt.stable and "past tense" in prompt.stable and "300" not in prompt.changing


@pytest.mark.parametrize(("strategy", "chunks"), [("paragraph", 4), ("section", 3), ("adaptive", 3)])
async def test_chunk_strategies_keep_the_paragraphs(strategy, chunks):
    review, text, _ = await run(model=Rewriter(), mode="holistic", chunk_strategy=strategy)
    assert (text, len(review.entries)) == (EDITED, chunks)


async def test_adaptive_splits_a_long_paragraph_between_sentences():
    long = " ".join(f"The crew utilized pump {number} in the yard." for number in range(100))
    _, text, _ = await run(long, model := Rewriter(), chunk_strategy="adaptive")
    assert text == plainer(long) and len(model.seen) == 3
    assert all(seen.startswith("The") and seen.endswith(".") for seen in model.seen)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("12", "21"),
        lambda text: (
            text.replace("[MATH_001]", "[X]").replace("[CITE_001]", "[MATH_001]").replace("[X]", "[CITE_001]")
        ),
        lambda text: text.replace(" [BREAK_001]", ""),
        lambda text: text.replace("[BREAK_001] ", "") + " [BREAK_001]",
        lambda text: text.replace("hours", f"{ISLAND} hours"),
    ],
    ids=["number", "order", "joined", "emptied", "island"],
)
async def test_a_rejected_chunk_keeps_its_original_and_the_others_go_on(change):
    model = Rewriter(lambda text: change(plainer(text)) if "culture" in text else plainer(text))
    review, text, _ = await run(model=model, mode="holistic", chunk_strategy="section")
    assert [entry.decision for entry in review.entries] == ["rejected", "accepted", "accepted"]
    assert text == EDITED.replace("used *E", "utilized *E")


async def test_a_sentence_that_goes_on_after_a_listing_keeps_its_small_letter():
    text = "Run\n\n    make all\n\nin the folder that we utilized. Then wait for it."
    assert (await run(text))[1] == plainer(text)


@pytest.mark.parametrize(
    ("text", "change", "decision"),
    [
        (
            "We utilized the model given by\n\n$$x$$\n\nwhere $a$ is what we utilized.",
            "sentences",
            "accepted",
        ),
        ("We utilized three of the steps:\n\n    make\n", "sentences", "accepted"),
        ("We utilized a pump.[^1]\n\n[^1]: Old.", "spaced", "accepted"),
        ("It is clear that *many* of the pumps we utilized fail.", "cut", "rejected"),
    ],
)
async def test_a_rewrite_fits_the_edges_of_its_chunk(text, change, decision):
    changes = {
        "sentences": lambda t: t[0].upper() + t[1:].rstrip(":.") + ".",
        "spaced": lambda t: t.replace(".[CITE_001]", ". [CITE_001]."),
        "cut": lambda t: t.removeprefix("It is clear that "),
    }
    review, edited, _ = await run(text, Rewriter(lambda t: changes[change](plainer(t))), mode="holistic")
    assert (review.decision, edited) == (decision, plainer(text) if decision == "accepted" else text)


async def test_the_title_of_a_cited_work_is_left_alone():
    cited = "Smith, J. (2020). Pumps utilized in order to move water. J. Pumps 3, 1-5."
    text = (
        f"Smith (2020) utilized a pump.\n\nReferences\n\n{cited}\n\n[2] A. Lee, B. Wu, Fans utilized, 1999."
    )
    assert (await run(text, name="a.txt"))[1] == text.replace("utilized", "used", 1)


async def test_an_unusable_reply_is_not_cached_and_auto_accept_costs_nothing_more():
    cache, model = Cache(), Rewriter(lambda text: "")
    await run(model=model, cache=cache)
    model.change = plainer
    assert (await run(model=model, cache=cache))[1] == EDITED
    assert (await run(model=model, cache=cache, auto_accept=True))[0].tokens == 0


async def test_sections():
    assert (await run(sections="results"))[1] == PAPER.replace("utilized a f", "used a f")
    with pytest.raises(BadInput, match="There are: Methods we utilized; Results"):
        await run(sections="Results, Discussion")


@pytest.mark.parametrize(
    ("said", "threshold", "decision"),
    [
        ("\nConfidence: 0.95", None, "accepted"),
        ("\n**Confidence:** 80%", None, "flagged"),
        (" Confidence: 0.8", "0.7", "accepted"),
        ("", None, "accepted"),
        ("\n\nConfidence score: 0.5 (I moved a clause)", None, "flagged"),
    ],
)
async def test_confidence_can_only_lower_a_result_and_auto_accept_leaves_out_what_is_flagged(
    said, threshold, decision
):
    model = Rewriter(lambda text: plainer(text) + said)
    review, text, _ = await run(model=model, auto_accept=True, confidence_threshold=threshold)
    assert (review.decision, text) == (decision, EDITED if decision == "accepted" else PAPER)


async def test_a_second_run_pays_only_for_what_changed():
    cache, model = Cache(), Rewriter()
    await run(model=model, cache=cache)
    review, text, told = await run(PAPER.replace("broth", "stock"), model, cache=cache)
    assert text == EDITED.replace("broth", "stock") and len(model.seen) == 4
    assert (review.cached, told[0].total, review.tokens) == (2, 1, 20)


MANY = "\n\n".join(f"The crew utilized pump {number} in the yard." for number in range(12))


async def test_four_chunks_run_at_once_after_an_estimate():
    _, _, told = await run(MANY, model := Rewriter(seconds=0.2))
    assert model.most_at_once == 4 and [progress.done for progress in told] == list(range(13))
    assert told[0].estimate.input_tokens > 12 * 900


async def test_a_spent_budget_returns_the_finished_part_and_the_next_run_does_the_rest():
    cache, model = Cache(), Rewriter()
    review, text, _ = await run(MANY, model, tokens=1090, cache=cache)
    assert (text.count("used"), review.unfinished) == (5, 7) and "budget is spent" in review.interruption
    assert (await run(MANY, model, cache=cache))[1] == plainer(MANY) and len(model.seen) == 12


async def test_a_rewrite_that_went_unjudged_in_an_outage_is_not_cached():
    class Unjudged(Rewriter):
        async def ask(self, *_):
            raise ModelUnavailable("It is down.")

    review, _, _ = await run(model=Unjudged(), cache=(cache := Cache()))
    assert (review.interruption, review.decision, cache) == ("It is down.", "unchanged", {})


@pytest.mark.parametrize("suffix", [".md", ".html"])
async def test_the_review_file_shows_changes_and_reasons_and_text_stays_text(suffix):
    model = Rewriter()
    model.doubts = "tag"
    review, _, _ = await run(
        "We utilized the <script> tag | once.\n\nThey utilized it.", model, name="<b>.txt"
    )
    page = report(review, suffix, "R-7")
    assert "<ins>" in page and "Hm." in page and "refuse R-7" in page and "Vale alerts" in page
    assert (
        "<script>" not in page.replace("\\<", "")
        and "<b>" not in page.replace("\\<", "")
        and "://" not in page
    )


words = st.lists(st.sampled_from(["a", "It", "is", ",", "."]), max_size=5).map(" ".join)


@given(st.lists(st.tuples(words, words), min_size=1, max_size=3))
def test_edits_give_the_rewrite_and_go_round_the_islands(gaps):
    old, new = (ISLAND.join(side) for side in zip(*gaps, strict=True))
    edits = edits_between(old, new)
    assert applied(old, edits) == new and not any(ISLAND in old[e.start : e.end] + e.new for e in edits)


def zipped(name, content):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0 old", "Save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", b"%PDF-1.7", "is a PDF"),
        ("a.docx", zipped("word/document.xml", "<w>" * 999)[:-30], "damaged"),
        ("a.docx", zipped("word/document.xml", bytes(3 * 2**20)), "unpacks to 3 MB"),
        ("a.zip", zipped("../a.tex", "Text."), "leads out"),
        ("a.md", b"", "empty"),
        ("a.txt", b"Long. " * 2**18, "over the limit"),
        ("a.odt", b"PK", "Arena edits .docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_the_cause(monkeypatch, name, data, cause):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 2**20)
    monkeypatch.setattr(formats, "MAX_BYTES", 2**20)
    with pytest.raises(BadInput, match=f"{name} cannot be edited.*{cause}"):
        formats.read(name, data)
