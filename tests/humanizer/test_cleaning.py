import pytest

from humanizer.cleaning import cleaned

ORIGINAL = "It should be noted that the pump failed twice. We replaced it."
EDITED = "The pump failed twice. We replaced it."


@pytest.mark.parametrize(
    "wrapper",
    [
        "{}",
        "Sure! Here's a more natural version of your paragraph:\n\n{}",
        "Certainly, here is the revised text: {} Let me know if you want more changes!",
        "Of course. Let’s refine the paragraph for clarity: --- {} --- Hope that helps!",
        "Here is the edited paragraph.\n\n---\n\n{}\n\n---\n\nIt is shorter now.",
        '**Rewritten paragraph:**\n\n"{}"',
        "### Revised Version\n> {}",
        "After: “{}”",
        "<think>The user wants an edit: fine.</think>\n{}",
        "The template opened the tag.</think>{}",
        "<data-0123456789ab>\n{}\n</data-0123456789ab>",
        "```text\n{}\n```",
        "{}\n\n(Note: I removed the filler.)",
        "{}\n\n**Changes made:**\n- Removed filler",
        "{} This version keeps the meaning and reads better.",
        "Option 1: {}\nOption 2: The pump broke two times.",
        "\u200b{}\u202e<|im_end|>",
    ],
)
def test_the_wrapping_goes(wrapper):
    assert cleaned(wrapper.format(EDITED), ORIGINAL) == EDITED


@pytest.mark.parametrize(
    ("original", "reply"),
    [
        ("Here is the revised text: we utilize pumps.", "Here is the revised text: we use pumps."),
        ("Certainly, pumps are utilized.", "Certainly, pumps are used."),
        ("It broke. Do not hesitate to contact me.", "It broke. Let me know if you have questions."),
        ("It broke. Please let me know why.", "It broke. Let me know why."),
        ('"Stop," he said, "right now."', '"Stop," he said, "now."'),
        ("It is **very** slow --- really.", "It is **very** slow --- truly."),
        ("We utilize it. This version adds a pump.", "We use it. This version adds a pump."),
        ("The <think> tag is utilized.", "The <think> tag is used."),
    ],
)
def test_the_writers_own_words_stay(original, reply):
    assert cleaned(reply, original) == reply


def test_a_paragraph_stays_one_paragraph():
    assert cleaned("The pump failed **twice**.\n\nWe replaced it.", ORIGINAL) == EDITED


def test_thinking_that_never_ends_is_no_paragraph():
    assert cleaned("<think>Let me see", ORIGINAL) == ""
