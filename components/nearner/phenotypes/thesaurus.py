"""The classes and synonyms of words, as `thesaurus.txt` gives them."""

from __future__ import annotations

from collections import defaultdict
from importlib import resources

from nearner.phenotypes.grammar import CLASSES
from nearner.phenotypes.stems import plain_words, stem


def shipped_thesaurus() -> str:
    return (resources.files(__package__) / "thesaurus.txt").read_text("utf-8")


class Thesaurus:
    def __init__(self, text: str) -> None:
        self.text = text
        #: By a word as `plain_words` spells it, its class's letter.
        self.classes: dict[str, str] = {}
        #: By a stem, the words that it means.
        self.meanings: dict[str, list[str]] = {}
        #: By a word, each phrase that it may stand for.
        self.stand_ins: dict[str, list[list[str]]] = defaultdict(list)
        for line in text.splitlines():
            if line and not line.startswith("#"):
                self._read(*line.split())

    def _read(self, head: str, *rest: str) -> None:
        if head.startswith("["):
            for word in rest:
                self.classes.setdefault(plain_words(word)[0], CLASSES[head[1:-1]])
            return
        sign, *others = rest
        phrase = plain_words(head)
        for other in (plain_words(word)[0] for word in others):
            if sign == "<":
                self.stand_ins[other].append(phrase)
            else:
                self.meanings[stem(other)] = phrase
