"""Lemmas by rule: English and Latin plurals, and regular verb endings."""

from __future__ import annotations

_IRREGULAR = {
    form: base
    for base, forms in {
        "be": "am is are was were been being",
        "have": "has had having",
        "do": "does did done",
        "show": "shown",
        "find": "found",
        "child": "children",
        "man": "men",
        "woman": "women",
        "mouse": "mice",
        "foot": "feet",
        "tooth": "teeth",
        "locus": "loci",
        "nucleus": "nuclei",
        "serum": "sera",
        "bacterium": "bacteria",
        "criterion": "criteria",
        "analysis": "analyses",
        "diabetes": "diabetes",
        "species": "species",
        "series": "series",
    }.items()
    for form in forms.split()
}
# The first ending that fits applies, if three letters are left before it.
_ENDINGS = [
    *[(kept, kept) for kept in ("ss", "us", "is", "eed")],
    ("ies", "y"),
    ("ied", "y"),
    ("oses", "osis"),
    ("sses", "ss"),
    ("uses", "us"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("ae", "a"),
    ("s", ""),
    *[
        (stem + ending, stem + "e")
        for stem in ("at", "iz", "is", "ur", "as", "us", "id", "ud", "od", "c", "v", "g")
        for ending in ("ed", "ing")
    ],
    ("ed", ""),
    ("ing", ""),
]
_BY_LAST_LETTER = {
    last: [pair for pair in _ENDINGS if pair[0][-1] == last]
    for last in {e[-1] for e, _ in _ENDINGS}
}


def lemma(word: str) -> str:
    """The lower-case base form of `word`, as far as its spelling shows it."""
    lower = word.lower()
    if lower in _IRREGULAR:
        return _IRREGULAR[lower]
    if word.isupper():
        return lower
    for ending, replacement in _BY_LAST_LETTER.get(lower[-1:], ()):
        if lower.endswith(ending) and len(lower) - len(ending) + len(replacement) >= 3:
            return lower[: -len(ending)] + replacement
    return lower
