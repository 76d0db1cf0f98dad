import asyncio
import json
import sqlite3

import pytest

from tests.support.model_server import ModelServer, Reply

TEXT = "It is important to note that we utilized 12 pumps at −4 °C [3]."
PLAIN = "We used 12 pumps at −4 °C [3]."


@pytest.fixture(autouse=True)
def without_vale(monkeypatch):
    monkeypatch.setenv("ARENA_HUMANIZER__VALE", "false")


def lines(*rows):
    return "\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows)


def test_the_text_goes_to_standard_output_and_the_report_beside_it(arena, tmp_path):
    ran = arena("humanize", "-", stdin=f"  {TEXT}\n\n{TEXT}\n")
    assert (ran.status, ran.out) == (0, f"  {PLAIN}\n\n{PLAIN}\n")
    assert "Passed: numbers" in ran.err
    with sqlite3.connect(tmp_path / "home" / "ledger.sqlite3") as ledger:
        assert ledger.execute("SELECT count(*) FROM rewrite_texts").fetchone() == (0,)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_written_and_the_input_never(arena, tmp_path, encoding):
    (tmp_path / "in.txt").write_text(TEXT, encoding=encoding)
    assert arena("humanize", "in.txt", "-o", "out.txt").out == ""
    assert (tmp_path / "out.txt").read_bytes() == PLAIN.encode(encoding)
    refused = arena("humanize", "in.txt", "-o", "./in.txt")
    assert refused.status == 2 and "never overwritten" in refused.err
    assert (tmp_path / "in.txt").read_text(encoding=encoding) == TEXT


def test_a_batch_gives_a_line_for_each_and_goes_on_after_a_bad_one(arena):
    german = "Wir haben die Pumpen gestern im Labor gründlich geprüft und nichts gefunden."
    texts = [TEXT, "", "word " * 5000, german, PLAIN]
    batch = lines(*({"id": n, "text": text} for n, text in enumerate(texts)), "{broken")
    ran = arena("humanize", "-", "--json", stdin=batch)
    assert [(row["id"], row.get("decision")) for row in ran.rows] == [
        *enumerate(["accepted", None, None, "unchanged", "unchanged"]),
        (None, None),
    ]
    assert [ran.rows[0]["text"], ran.rows[3]["text"]] == [PLAIN, german]
    assert "empty" in ran.rows[1]["error"] and "20,000" in ran.rows[2]["error"] and ran.status == 2


def test_validate_fails_on_a_changed_number_and_never_accepts_unchecked_meaning(arena):
    pairs = [
        {"id": n, "original": TEXT, "rewrite": new} for n, new in enumerate([PLAIN, PLAIN.replace("−", "")])
    ]
    ran = arena("validate", "-", "--json", stdin=lines(*pairs))
    assert (ran.status, [row["recommendation"] for row in ran.rows]) == (1, ["review", "reject"])
    assert {"numbers": "failed"}.items() <= {c["name"]: c["status"] for c in ran.rows[1]["checks"]}.items()


def test_validate_takes_two_files_and_the_glossary(arena, tmp_path):
    (tmp_path / "a.txt").write_text("The cold finger was cleaned twice.")
    (tmp_path / "b.txt").write_text("The cold probe was cleaned twice.")
    assert arena("validate", "a.txt", "b.txt").status == 0
    arena("glossary", "add", "cold finger")
    ran = arena("validate", "a.txt", "b.txt")
    assert ran.status == 1 and "cold finger" in ran.out


def test_detect_scores_or_abstains(arena):
    stock = (
        "In today's rapidly evolving landscape, collaboration plays a pivotal role in fostering innovation. "
        "Moreover, it is important to note that a comprehensive approach not only enhances productivity but "
        "also empowers teams to navigate complex challenges. By leveraging diverse perspectives, "
        "organizations can unlock valuable insights, underscoring the importance of a holistic strategy. "
        "Ultimately, this serves as a testament to the transformative power of working together."
    )
    ran = arena(
        "detect", "-", "--json", stdin=lines({"id": 1, "text": stock}, {"id": 2, "text": "Ice melts."})
    )
    assert ran.rows[0]["score"] >= 0.7 and ran.rows[0]["signs"]
    assert ran.rows[1]["score"] is None and ran.rows[1]["reason"] and ran.status == 0


@pytest.mark.parametrize("model", ["anthropic:claude-sonnet-5-5", "openai:gpt-6.2-sol", "ollama:m"])
async def test_a_provider_that_fails_midway_leaves_the_best_so_far(arena, monkeypatch, model):
    script = ["<think>Hm.</think>Sure! Here is the rewrite:\n\n“We used 12 pumps at −4 °C [CITE_001].”"]
    async with ModelServer([*script, Reply(status=500)]) as server:
        for name, value in {**server.environ, "ARENA_MODEL": model, "ARENA_CALLS__RETRIES": "0"}.items():
            monkeypatch.setenv(name, value)
        ran = await asyncio.to_thread(arena, "humanize", TEXT, "--json")
    assert (ran.rows[0]["text"], ran.rows[0]["decision"]) == (PLAIN, "flagged")
    assert "outage" in str(ran.rows[0]) and model in ran.err
