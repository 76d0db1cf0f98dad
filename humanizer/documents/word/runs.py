"""Makes and splits runs: the stretches of a paragraph that each have one formatting."""

from copy import deepcopy

from humanizer.documents.word.markup import Element, attribute, child, contents, name, qualified

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CHANGES = {"rPrChange", "ins", "del", "moveFrom", "moveTo"}


def run_like(model: Element, text: str, tag: str = "t") -> Element:
    run = _empty_like(model)
    holder = run.makeelement(qualified(run, tag), {_SPACE: "preserve"})
    holder.text = text
    run.append(holder)
    return run


def has_tracked_format(run: Element) -> bool:
    """Such a run is never split, since that would make two changes of someone's one."""
    properties = child(run, "rPr")
    return properties is not None and any(name(setting) in _CHANGES for setting in properties)


def separate_text(paragraph: Element) -> None:
    """Gives text a run of its own wherever it shares one with a tab, a field's mark or the like."""
    for run in list(paragraph.iterchildren(qualified(paragraph, "r"))):
        parts = contents(run)
        if len(parts) < 2 or child(run, "t") is None or has_tracked_format(run):
            continue
        # A note's own mark, such as an asterisk, has to stay in the run that refers to the note.
        if any(attribute(part, "customMarkFollows") in ("1", "true", "on") for part in parts):
            continue
        model = _empty_like(run)
        for part in reversed(parts[1:]):
            alone = _empty_like(model)
            run.addnext(alone)
            alone.append(part)


def _empty_like(model: Element) -> Element:
    run = model.makeelement(model.tag, {str(key): str(setting) for key, setting in model.items()})
    if (properties := child(model, "rPr")) is not None:
        run.append(deepcopy(properties))
    return run
