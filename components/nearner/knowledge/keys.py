"""The two folded forms by which a name is looked up.

Saved knowledge bases depend on these rules: a change needs a new format version.
"""

from __future__ import annotations

import re
from functools import lru_cache

from nearner.lexicon.folding import fold
from nearner.text.spelling import plain_spelling

_RUNS = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_POSSESSIVE = re.compile(r"['’] ?s\b")
_ROMAN = {
    numeral: str(number)
    for number, numeral in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], 1)
}
_GREEK = re.compile("alpha|beta|gamma|delta|epsilon|kappa|zeta")
_BETWEEN_NUMBERS = re.compile(r" (?!\d)|(?<!\d) ")
_FILLERS = frozenset(["of", "the", "type"])
#: A word this long may stand anywhere in a name. The order of shorter ones and numbers matters.
_MOVABLE = 4
#: Beyond this many letters a name is no symbol, and is not written as one word.
_LONGEST_JOINED = 24


@lru_cache(maxsize=50_000)
def _folded(run: str) -> tuple[tuple[str, ...], tuple[str, ...], str]:
    """A run's movable atoms, its other atoms, and its spelling in a symbol."""
    plain = plain_spelling(run)
    atoms = [_ROMAN.get(atom, atom) for atom, _ in fold(plain) if atom not in _FILLERS]
    movable = [atom for atom in atoms if len(atom) >= _MOVABLE and atom.isalpha()]
    fixed = [atom for atom in atoms if atom not in movable] if movable != atoms else []
    lower = plain.lower()
    symbol = _ROMAN.get(lower) or _GREEK.sub(lambda letter: letter[0][0], lower)
    return tuple(movable), tuple(fixed), symbol


@lru_cache(maxsize=10_000)
def keys_of(text: str) -> tuple[str, ...]:
    """None if it has no letter or digit. Else the first ignores case, punctuation, plurals, British
    spelling and word order. A short text has a second, as one word: TNFA for TNF-alpha."""
    if "'" in text or "’" in text:
        text = _POSSESSIVE.sub("", text)
    movable: list[str] = []
    fixed: list[str] = []
    symbols = []
    for words, others, symbol in map(_folded, _RUNS.findall(text)):
        movable += words
        fixed += others
        symbols.append(symbol)
    if not movable and not fixed:
        return ()
    movable.sort()
    bag, joined = " ".join(movable + fixed), " ".join(symbols)
    if len(joined) > _LONGEST_JOINED:
        return (bag,)
    if len(symbols) > 1:
        joined = word if (word := "".join(symbols)).isalpha() else _BETWEEN_NUMBERS.sub("", joined)
    return (bag,) if joined == bag else (bag, joined)


def letters(text: str) -> str:
    """The text without spaces and punctuation, in its own case."""
    joined = text.replace(" ", "")
    return joined if joined.isalnum() else "".join(_RUNS.findall(text))
