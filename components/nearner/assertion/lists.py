"""The cue phrases of `cues.txt` and the classes of words in `words.txt`."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.resources import files
from itertools import product


def _sections(name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in files("nearner.assertion").joinpath(name).read_text("utf-8").splitlines():
        if line.startswith(": "):
            lines = sections[line[2:]] = []
        elif line and not line.startswith("# "):
            lines.append(line)
    return sections


def _forms(entry: str) -> list[str]:
    if entry == "+" or not entry.endswith("+"):
        return [entry]
    verb = entry[:-1]
    if verb.endswith("y") and verb[-2] not in "aeou":
        return [verb, verb[:-1] + "ies", verb[:-1] + "ied", verb + "ing"]
    stem, third = verb.removesuffix("e"), "es" if verb.endswith(("s", "sh", "ch")) else "s"
    return [verb, verb + third, stem + "ed", stem + "ing"]


_CLASSES = {
    name: frozenset(form for line in lines for entry in line.split() for form in _forms(entry))
    for name, lines in _sections("words.txt").items()
}


def word_class(*names: str) -> frozenset[str]:
    """The words of these classes together."""
    return frozenset().union(*(_CLASSES[name] for name in names))


def _spelt_out(pattern: str) -> Iterator[list[str]]:
    choices = [part.strip("[]").split("|") + [""] * (part[0] == "[") for part in pattern.split()]
    return ([word for word in words if word] for words in product(*choices))


def cue_phrases() -> Iterator[tuple[str, list[str], list[str]]]:
    """Each phrase's kind, the words that must come before it, and its own words."""
    for kind, lines in _sections("cues.txt").items():
        for line in lines:
            context, _, phrase = line.rpartition(" ^ ")
            for before, words in product(_spelt_out(context), _spelt_out(phrase)):
                yield kind, before, words
