"""Sequence variants as they are written: HGVS, its older and spelt-out forms, and rs numbers.

Each word is reduced to one letter for its kind, and the forms are regular expressions over those
letters. A match is only a feature: "T47D" looks like a variant and is a cell line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from nearner.features.family import FORMS, HERE, NEAR, PAIRS, WIDE, WORD, Block, family, roles_in
from nearner.text.batch import Batch
from nearner.text.word_kinds import WordKinds

_SHORT = "ala|arg|asn|asp|cys|gln|glu|gly|his|ile|leu|lys|met|phe|pro|ser|thr|trp|tyr|val"
_LONG = (
    "alanine|arginine|asparagine|aspart(?:ate|ic)|cysteine|glutam(?:ine|ate|ic)|glycine|histidine"
    "|(?:iso)?leucine|lysine|methionine|phenylalanine|proline|serine|threonine|tryptophane?"
    "|tyrosine|valine"
)
_AMINO, _LETTER = f"(?i:{_SHORT}|{_LONG})", "[AC-IK-NP-TVWY]"
_STOP = "(?:X|(?i:ter|term|stop))"
_EDIT = "(?i:delins|del|ins|dup|inv)"
#: A quick way out for the many words without a digit.
_NUMBERED = r"(?=\D*\d)"
_BASES = "(?:[ACGTU]+|[acgtu]+)"
_SHIFT = rf"(?:fs{_STOP}?\d*|ext{_STOP}?\d*|{_EDIT}\w*)"

_KINDS = WordKinds(
    {
        "R": r"(?i:[rs]s)\d{3,}",
        "P": rf"{_NUMBERED}p?{_AMINO}\d+(?:(?:{_AMINO}|{_STOP}){_SHIFT}?|{_SHIFT})"
        rf"|p?{_LETTER}\d+{_LETTER}?{_SHIFT}"
        rf"|(?:{_EDIT}|[Dd]elta){_LETTER}\d+|p?{_LETTER}\d+{_STOP}",
        "p": rf"p?{_LETTER}[1-9]\d+{_LETTER}",
        "q": rf"{_LETTER}\d{_LETTER}",
        "D": rf"c?\d+{_EDIT}\w*|{_EDIT}(?:\d+\w*|[ACGT]+)|[ACGT]+{_EDIT}\d*",
        "d": rf"{_EDIT}|fs{_STOP}?\d*",
        "m": rf"c?\d+{_BASES}",
        "i": r"(?i:ivs|ex)[\dIVX]*",
        "k": rf"{_LETTER}\d+",
        "h": rf"{_NUMBERED}{_AMINO}\d+",
        "H": rf"\d+{_AMINO}",
        "a": rf"(?!his|met|pro)(?i:{_SHORT})",
        "A": rf"(?i:{_LONG})",
        "Z": rf"{_STOP}|termination",
        "n": "[ACGT]",
        "s": "[ACGT]{2,}",
        "N": "(?i:adenine|adenosine|cytosine|cytidine|guanine|guanosine|thymine|thymidine|uracil)",
        "l": _LETTER,
        "c": "[cgmnpr]",
        "9": r"\d+",
        "u": "(?i:single|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)",
        "t": "to",
        "f": "for|by|with|into",
        "@": "at|in",
        "o": "of",
        "e": "the|an?",
        "y": "amino",
        "x": "acids?",
        "L": "(?i:positions?|codons?|nucleotides?|residues?|nt)",
        "b": "bps?|kb|Mb|bases?|pairs?|basepairs?",
        "S": "(?:substitution|transition|transversion|change|exchange|mutation|replacement)s?",
        "r": "repeats?",
        "X": "(?:deletion|insertion|duplication)s?",
        ">": "[>→]",
        "-": "[-−–]",
        **{mark: re.escape(mark) for mark in ".+*/_(),="},
    }
)

_PREFIX = r"(?:c\.)"
_PLACE = r"(?:(?:i|[-+*])?(?:9?[-+_*]{1,2}){0,4})"  # All of "123+4_123+5" but its last number.
_ARROW = "(?:-{0,3}>|-{2,4})"
_INTO = f"(?:{_ARROW}|/|-?t-?)"
_RESIDUE = r"(?:[aAZ]x?(?:\([aslnZ]\))?)"
_BASE = r"(?:[nsN](?:\([ns]\))?)"
_WHERE = r"(?:[@o]e?(?:yx|[Lb]){1,3}[-+]?9|@[-+]?9)"

#: Where several forms start at one word, the first here wins.
_FORMS = {
    "rs": "R",
    "substitution": rf"{_PREFIX}?{_PLACE}(?:(?:m|9,?[ns]){_ARROW}[ns]|9\([ns](?:{_ARROW}|/)[ns]\))",
    "edit": rf"{_PREFIX}?{_PLACE}(?:9?D|9d)(?:[ns]|9b?)?",
    "protein": rf"{_PREFIX}?(?:(?:[hk]_)?P(?:\*9?)?|(?:h|a-?9|a\(9\)){_INTO}?[aZ]|[hk](?:\*9?|d))"
    rf"|{_PREFIX}(?:\([Ppq]\)|[pq]|[hk]=?)",
    "alleles": r"[-+]?(?:m|9[ns])/[ns]|[-+]?9\([ns]/[ns]\)|[nl][-+]m|[nl]\([-+]?9\)[nl]",
    "letters": "p",
    "residues": rf"{_RESIDUE}(?:-?9)?(?:{_INTO}|L?S?fe?|-)(?:e?){_RESIDUE}(?:L?S?{_WHERE})?",
    "bases": rf"{_BASE}{_INTO}{_BASE}(?:S?{_WHERE})?",
    "repeat": r"\(s\)(?:9|\(9\))|[sA]-?r",
    "length": r"[9u]-?(?:[bL]-?){1,2}X(?:/X)?|Xo[9u]-?[bL]{1,2}",
    "allele": r"[-+]?m|H|h|9a|-9s",
}
#: So many of the first forms are nearly always variants.
_UNMISTAKABLE = 4
_PATTERN = re.compile("|".join(f"({form})" for form in _FORMS.values()))


def variant_forms(batch: Batch) -> np.ndarray:
    """(n, 3) the start, end and number of each form that matches."""
    return _KINDS.find(_PATTERN, batch, needed="RPpqDdmkhHaAZnsNlX")


@family("variants")
def _variants(batch: Batch, _: str) -> Iterator[Block]:
    """A word's kind, such as amino acid, and its place in a form that variants are written in."""
    yield Block(("variant_kind",), _KINDS.codes.by_type(batch)[:, None], WIDE + PAIRS, WORD)
    starts, ends, forms = variant_forms(batch).T
    words, roles, owners = roles_in(starts, ends)
    values = np.zeros((len(batch), 4), np.uint16)
    values[words, 0] = 1 + roles + 4 * forms[owners]
    # Each again in coarser terms, so that dropout seldom hides a match altogether.
    values[words, 1] = 1 + forms[owners]
    values[words, 2] = 1 + roles + 4 * (forms[owners] < _UNMISTAKABLE)
    values[words, 3] = 4 * _KINDS.codes(batch)[words].astype(int) + roles
    yield Block(("variant_form",), values[:, :1], NEAR, FORMS)
    yield Block(("form", "form_role", "form_word"), values[:, 1:], HERE, FORMS)
