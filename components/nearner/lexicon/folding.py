"""The spelling that terms and text are compared in.

Both are cut into atoms: runs of letters, runs of digits, Greek letters by name, and punctuation
marks. Hyphens, apostrophes and the possessive s vanish, so IL-2, IL2 and IL 2 are the same two
atoms. Saved gazetteers depend on these rules: a change needs a new format version.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from nearner.lexicon.plurals import singular

APOSTROPHES = tuple("'’‘ʼ′`")
#: In an atom's case, the bit that says its word mixes letters and digits, as Il2 does.
BESIDE_DIGIT = 0x80

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
_GREEK += " sigma sigma tau upsilon phi chi psi omega"
_LETTERS = {
    **{0x3B1 + i: f" {name} " for i, name in enumerate(_GREEK.split())},
    **{0x391 + i: f" {name} " for i, name in enumerate(_GREEK.split())},
    **dict.fromkeys(range(0x300, 0x370), ""),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xAD, 0x200B, 0xFEFF], "-"),
    **dict.fromkeys(map(ord, APOSTROPHES), "'"),
}
# These names are also written without a break: TNFalpha, NF-kappaB.
_LOWER_GREEK = re.compile("alpha|beta|gamma|delta|epsilon|kappa")
_JOINED_GREEK = re.compile(f"({_LOWER_GREEK.pattern})", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['`][sS](?![^\W_])")
_RUNS = re.compile(r"[^\W_]+|[^\s\-_'`]")
_PIECES = re.compile(r"\d+|\D+")
_AMERICAN = {"isation": "ization", "sulph": "sulf", "fibre": "fiber", "leuco": "leuko"}
# Also haem-, oesoph- and tumour, which lose a letter.
_BRITISH = re.compile("|".join([*_AMERICAN, "a(?=e.)", "o(?=e.)", "u(?<=..ou)(?=r(?:al|ed)?$)"]))
_LONGEST_SYMBOL = 5

Atom = tuple[str, int]


def fold(text: str) -> list[Atom]:
    """The atoms of `text`, each with its case: a bit for each of its first letters in capitals."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).translate(_LETTERS)
    elif text.isalpha():
        return [*_fold_letters(text, 0)]
    atoms: list[Atom] = []
    for run in _RUNS.findall(_POSSESSIVE.sub("", text)):
        if run.isalpha():
            atoms += _fold_letters(run, 0)
        elif run.isdigit() or len(run) == 1:
            atoms.append((run, 0))
        else:
            for piece in _PIECES.findall(run):
                atoms += _fold_letters(piece, BESIDE_DIGIT)
    return atoms


@lru_cache(maxsize=20_000)  # Several components fold each new word.
def _fold_letters(run: str, case: int) -> Sequence[Atom]:
    if len(run) < 4 or (run.isascii() and not _LOWER_GREEK.search(run.lower())):
        return (_fold_word(run, case),)
    return tuple(
        (piece.lower(), case) if i % 2 else _fold_word(piece, case)
        for i, piece in enumerate(_JOINED_GREEK.split(run))
        if piece
    )


def _american(found: re.Match[str]) -> str:
    return _AMERICAN.get(found[0], "")


def _fold_word(word: str, case: int) -> Atom:
    lower = word.casefold()
    if len(word) > 2 and word[-1] == "s" and word[-2].isupper():  # SNPs
        word, lower = word[:-1], lower[:-1]
    elif len(word) > _LONGEST_SYMBOL or (len(word) > 3 and word[1:].islower()):  # Not AIDS.
        lower = _BRITISH.sub(_american, singular(lower))
    if not word.islower():
        case |= sum(1 << i for i, letter in enumerate(word[:7]) if letter.isupper())
    return lower, case


def is_symbol(atoms: Sequence[Atom]) -> bool:
    """Whether a term is so short and capitalised (WAS, IL-2, Rb) that its case must agree."""
    words = [(text, case & ~BESIDE_DIGIT) for text, case in atoms if text.isalpha()]
    return (
        sum(len(text) for text, _ in words) <= _LONGEST_SYMBOL
        and any(capitals for _, capitals in words)
        and all(len(text) < 3 or capitals > 1 for text, capitals in words)
    )
