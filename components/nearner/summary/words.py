"""Which spellings are the same, and which are too generic to say what a text is about."""

from __future__ import annotations

from functools import cache, lru_cache
from importlib.resources import files

from nearner.lexicon.folding import fold

#: Up to this length, a word in capitals is a symbol: MEN is a disease.
_LONGEST_SYMBOL = 4


@lru_cache(maxsize=50_000)
def folded(spelling: str) -> str:
    """Without regard to case, hyphens, plurals, Greek letters or British spelling."""
    atoms = [atom for atom, _ in fold(spelling)]
    if spelling.endswith(("-", "−")):  # CD34- cells are not CD34 cells.
        atoms.append("-")
    return " ".join(atoms) or spelling


def in_any_order(spelling: str) -> str:
    """The same for "Anemia, Sickle Cell" as for "sickle cell anemia"."""
    return " ".join(sorted(atom for atom in folded(spelling).split() if atom != ","))


def is_short_form(spelling: str) -> bool:
    return " " not in spelling and not spelling[1:].islower()


@cache
def _generic_words() -> dict[str, str]:
    lines = files(__package__).joinpath("generic.txt").read_text("utf-8").splitlines()
    listed = (line.split(", ") for line in lines if line and not line.startswith("#"))
    return {folded(word): word for words in listed for word in words}


def is_generic(spelling: str) -> bool:
    word = _generic_words().get(folded(spelling))
    is_symbol = spelling.isupper() and len(spelling) <= _LONGEST_SYMBOL
    return word is not None and not (is_symbol and word.islower())
