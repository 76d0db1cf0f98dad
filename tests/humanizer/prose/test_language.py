import pytest

from humanizer.prose.language import foreign_language


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Das ist ein Test.", "de"),
        ("Het is een mooie dag en we gaan naar het strand.", "nl"),
        ("Los resultados muestran una mejora significativa del modelo.", "es"),
        ("Wir nutzen Machine Learning und Deep Learning für Data Science.", "de"),
        ("Результаты показывают рост.", "ru"),
        ("これはテストです。", "ja"),
        ("fast neutrons damage steel", None),
        ("Escherichia coli K-12 in vitro assay", None),
        ("Me go store yesterday buy milk", None),
        ('"I think it is fantastic that we have two teams," he said.', None),
        ("The sign said “Betreten verboten” and we kept to the path.", None),
        (r"$\alpha = \beta$", None),
    ],
)
def test_only_clear_cases_are_foreign(text, code):
    assert foreign_language(text) == code
