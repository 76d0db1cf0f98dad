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
        "Here's a cleaner way to say it:\n\n{}",
        "Of course — here's the revised paragraph:\n\n{}",
        "Of course — here's the revised paragraph: {}",
        "Okay, so here is the rewrite:\n{}",
        "A more natural version:\n\n{}",
        "<rewritten>{}</rewritten>",
        "Done:\n<final_text lang='en'>\n{}\n</final_text>",
        "[THINK]Cut the opener.[/THINK]{}",
        "I can help with that! {}",
        "Sure, I can help with that!\n\n{}",
        "{} Want me to make it more casual?",
        "{}\n\nWant me to make it more casual?",
        "{}\n\nI trimmed the opener so it reads more directly.\n\n(Word count: eight)",
        '{}\n\nNote: I removed "it should be noted".',
        "## Pump failure\n\n{}",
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
        (
            "We thank the reviewer for the comment. The manuscript as now revised states the aim clearly.",
            "We thank the reviewer for the comment. The revised version states the aim clearly.",
        ),
        (
            "It was delayed. Should you have questions, you are welcome to call.",
            "It was delayed. Feel free to call with questions.",
        ),
        ("It was delayed, and you are welcome to call.", "It was delayed. Feel free to call."),
        ("It was delayed. Our door is always open.", "It was delayed. Feel free to visit."),
        (
            "Attached you will find the second version of the plan: it covers the roof.",
            "Here is the second version of the plan: it covers the roof.",
        ),
        ('The boss said "stop" and the crew said "yes".', '"Stop," said the boss, and the crew said "yes."'),
        ("The boss said “stop” and the crew said “yes”.", "“Stop,” said the boss, and the crew said “yes.”"),
        ("<b>We utilize it.</b>", "<b>We use it.</b>"),
        ("The <think> tag is utilized.", "The <think> tag is used."),
    ],
)
def test_the_writers_own_words_stay(original, reply):
    assert cleaned(reply, original) == reply


@pytest.mark.parametrize("opening", ["Sure! Here is an edit: --- ", "Here is the rewritten paragraph: "])
def test_an_unmistakable_preamble_goes_from_a_reply_that_is_cut_short(opening):
    assert cleaned(f"{opening}The device broke", ORIGINAL) == "The device broke"


def test_a_paragraph_stays_one_paragraph():
    assert cleaned("The pump failed **twice**.\n\nWe replaced it.", ORIGINAL) == EDITED


def test_thinking_that_never_ends_is_no_paragraph():
    assert cleaned("<think>Let me see", ORIGINAL) == ""


@pytest.mark.parametrize(
    ("original", "reply"),
    [
        (ORIGINAL, "The pump failed twice.\n\nA new one went in."),
        (ORIGINAL, "It broke two times.\n\nWe acted. We replaced it."),
        (ORIGINAL, "The pump failed twice. We replaced it without\ndelay."),
        ("We utilized it. Be aware that the valve leaks.", "We used it.\nNote: the valve leaks."),
        ("It failed. [BREAK_001] It leaks.", "It failed. It leaks.\n\n[BREAK_001]"),
    ],
)
def test_a_line_of_the_writers_stays(original, reply):
    assert cleaned(reply, original) == " ".join(reply.split())


@pytest.mark.parametrize(
    ("reply", "wanted"),
    [
        ('"The pump failed twice."\n\n"We replaced it."', EDITED),
        ('"The pump failed twice. We replaced it".', EDITED),
        ('"The pump "failed" twice."', 'The pump "failed" twice.'),
        ("'The pump's seals failed.'", "The pump's seals failed."),
        (
            '"The pump failed."\n[BREAK_001]\n"We replaced it."',
            "The pump failed. [BREAK_001] We replaced it.",
        ),
    ],
)
def test_only_marks_that_pair_are_unquoted(reply, wanted):
    assert cleaned(reply, ORIGINAL) == wanted
