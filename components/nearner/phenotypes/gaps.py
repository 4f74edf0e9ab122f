"""What may lie between the words of a term, in the letters of `grammar.CLASSES`."""

from __future__ import annotations

import re
from functools import lru_cache

_NOUN = "[NASFLI]"
_MODIFIER = "d*[qgijrm]{1,2}"
_QUALITY = "[QGIDR]"


def _after_first(item: str) -> str:
    """The members of a list after its first."""
    return f"(k{item})*k?c{item}"


# What may lie between two of a term's words, with those two.
_GAPS = {
    "plain": [
        "[NASFLIQM]l?pt?d*[A-Z]",  # hypoplasia of the left kidney
        "[QGIJSDNM](d{1,2}|l)[A-Z]",  # cupped right ear
        "M[kc]M",  # 2,3 syndactyly
        "[NA]w[NI]",  # difficulty with swallowing
    ],
    "modified": [
        "[QIJ]d*[qjm]{1,2}([kc][jm]){0,2}[JSF]",  # sparse lateral eyebrows
        "Jd*[qj][NA]",  # renal cystic dysplasia
        f"{_NOUN}l?pt?d*[qjm]{{1,2}}[JSFI]",  # swelling of the second toe
    ],
    "first": [
        f"[QGI](k{_MODIFIER})+d*[A-Z]",  # low-set, posteriorly rotated ears
        f"[QGI]{_after_first(_MODIFIER)}d*[A-Z]",  # long and smooth philtrum
        f"[JS]{_after_first('d*[jsr]{1,2}')}[A-Z]",  # palmar and plantar pits
        f"[NAI]{_after_first('d*[nai]')}pt?d*[A-Z]",  # aplasia or hypoplasia of the ulna
    ],
    # Where the words' classes leave doubt, another member of the list must be a term too.
    "first, if": [f"[NSJQIM]{_after_first('d*[nasfqijrm]{1,2}')}[A-Z]"],  # speech and motor delay
    # broad thumbs and toes; hypopigmentation of skin or hair; renal agenesis or dysplasia
    "later, if": [
        "[NASFLIJ]l?p?(t?d*[nasfqijrm]{1,3}(k?c|k))+t?d*[A-Z]",
        "[QG](d*[nasfjm]{1,2}(k?c|k))+t?d*[A-Z]",
    ],
    "said": [
        # serum lactate was elevated; lactate (5 mmol/l) and ammonia were not high
        f"[NASFLIM]l?(o[^oe]*e)?({_after_first('t?[qj]?[nsj]?[nasf]')}l?)?d?"
        f"u?x?b[dy]*x?u?(pb|b)?(t?d+)?(({_MODIFIER}(k?c|k))+d*)?{_QUALITY}",
        "[SF]wt?d*[A-Z]",  # forehead with mild bossing
    ],
    "noted": [
        "[NASFLJ]h([a-y]*k)?d*[A-Z]",  # ears: small, slightly cupped
        f"[SF](d*({_MODIFIER}(k?c|k))+)?d*[QIDR]",  # ears small and cupped
    ],
}
_GAP_PATTERNS = [(kind, re.compile("|".join(gaps))) for kind, gaps in _GAPS.items()]
_EACH_GAP = re.compile(r"(?=([A-Z][a-z]+[A-Z]))")


@lru_cache(maxsize=50_000)
def _kind_of(gap: str) -> str | None:
    return next((kind for kind, pattern in _GAP_PATTERNS if pattern.fullmatch(gap)), None)


def kinds_of_gaps(words: str) -> list[str | None]:
    """None for a gap of no known kind."""
    return [*map(_kind_of, _EACH_GAP.findall(words))]
