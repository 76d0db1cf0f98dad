import re

import pytest

from config import SettingsError, load_settings
from config.decoding import NotText, decode
from config.sections import SEATS
from config.template import template


def load(folder, toml=None, dotenv=None, **environ):
    for name, text in (("arena.toml", toml), (".env", dotenv)):
        if text is not None:
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings(folder, environ)


def test_the_environment_beats_dotenv_which_beats_the_file(tmp_path):
    toml = "[debate]\nmax_rounds = 3\n[points]\nflaw = 1\nrepair = 1"
    settings = load(
        tmp_path, toml, "ARENA_POINTS__FLAW=2\nARENA_POINTS__REPAIR=2\nOTHER=x", ARENA_POINTS__REPAIR="3"
    )
    assert (settings.debate.max_rounds, settings.points.flaw, settings.points.repair) == (3, 2, 3)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"toml": "modle = 'x'"}, "modle in arena.toml is not a setting. Did you mean model?"),
        ({"toml": "max_rounds = 3"}, "Did you mean debate.max_rounds?"),
        ({"toml": "[debate]\nmax_rounds = 0"}, "debate.max_rounds in arena.toml should be greater than"),
        ({"toml": "model = anthropic:x"}, "arena.toml is not valid TOML"),
        ({"toml": "debate = 3"}, "should be a section, written [debate]"),
        ({"toml": "[gateways.lab]\napi_key = 'k'"}, "gateways.lab.base_url in arena.toml is missing"),
        ({"dotenv": "ARENA_COLOUR=red"}, "ARENA_COLOUR in .env is not a setting"),
        ({"dotenv": "A=1\nDISCORD TOKEN abc"}, "Line 2 of .env"),
        ({"ARENA_MODLE": "builtin"}, "Did you mean ARENA_MODEL?"),
        ({"ARENA_MODEL": "gpt-6"}, "(ARENA_MODEL) is 'gpt-6'; use builtin"),
        ({"ARENA_SEATS__JUDGE": "nowhere:x"}, "seats.judge is 'nowhere:x'"),
        ({"ARENA_BUDGET__USD_PER_HYPOTHESIS": "nan"}, "ARENA_BUDGET__USD_PER_HYPOTHESIS should be a finite"),
        ({"OLLAMA_BASE_URL": "localhost:11434"}, "OLLAMA_BASE_URL should be an address"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, source, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        load(tmp_path, **source)


def test_a_foreign_variable_is_named_and_ignored(tmp_path, caplog):
    assert load(tmp_path, ARENA_ZOO_KEEPER="1").model is None
    assert "ARENA_ZOO_KEEPER" in caplog.text


def test_a_bad_key_is_not_shown(tmp_path):
    with pytest.raises(SettingsError, match="OPENAI_API_KEY holds a space") as raised:
        load(tmp_path, OPENAI_API_KEY="sk-very secret")
    assert "secret" not in str(raised.value)


def test_secrets_are_redacted(tmp_path):
    settings = load(tmp_path, DISCORD_TOKEN="token-1234", OLLAMA_BASE_URL="http://me:password1@127.0.0.1")
    assert settings.redact("token-1234 and password1") == "[secret] and [secret]"


@pytest.mark.parametrize(
    ("environ", "providers"),
    [
        ({}, ["builtin"] * 3),
        ({"OPENAI_API_KEY": ""}, ["builtin"] * 3),
        ({"GEMINI_API_KEY": "k"}, ["google"] * 3),
        ({"GEMINI_API_KEY": "k", "OPENAI_API_KEY": "k"}, ["openai", "openai", "google"]),
        (
            {"GEMINI_API_KEY": "k", "OPENAI_API_KEY": "k", "ANTHROPIC_API_KEY": "k"},
            ["anthropic", "openai", "google"],
        ),
        (
            {"GEMINI_API_KEY": "k", "ARENA_MODEL": "builtin", "ARENA_SEATS__JUDGE": "person"},
            ["builtin", "builtin", "person"],
        ),
    ],
)
def test_who_holds_the_seats(tmp_path, environ, providers):
    settings = load(tmp_path, **environ)
    assert [settings.holder(seat).partition(":")[0] for seat in SEATS] == providers


def test_reviewers_may_be_numbers_or_a_list_in_one_string(tmp_path):
    settings = load(tmp_path, "[reviewers]\nusers = [12]", ARENA_REVIEWERS__ROLES="PIs, Postdocs")
    assert (settings.reviewers.users, settings.reviewers.roles) == (("12",), ("PIs", "Postdocs"))


def test_the_template_changes_nothing_and_every_line_of_it_can_be_switched_on(tmp_path):
    defaults = load(tmp_path)
    assert load(tmp_path, template()) == defaults
    settings = load(tmp_path, re.sub(r"(?m)^# (?=\w+ = )", "", template()))
    assert settings.gateways["lab"].price.output == 4
    assert settings.points == defaults.points


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_open_however_they_were_saved(tmp_path, encoding):
    text = '[reviewers]\r\nroles = ["Équipe µ"]\r\n'
    assert load(tmp_path, text.encode(encoding)).reviewers.roles == ("Équipe µ",)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"%PDF-1.7", "a PDF"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01", "not plain text")]
)
def test_other_files_are_named(data, cause):
    with pytest.raises(NotText, match=cause):
        decode(data)
