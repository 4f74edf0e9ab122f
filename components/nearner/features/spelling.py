"""Families from a word's own spelling."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from nearner.features.family import NEAR, PAIRS, WIDE, word_family
from nearner.text.lemmas import lemma

_GREEK = re.compile(r"alpha|beta|gamma|delta|epsilon|zeta|theta|kappa|lambda|sigma|[α-ω]")
_ROMAN = re.compile(r"[IVX]{1,4}")
_PARTS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_DIGITS = re.compile(r"\d+")
_REPEATS = re.compile(r"(.)\1+")


def _longest(affixes: str, pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.format("|".join(sorted(affixes.split(), key=len, reverse=True))))


# Combining forms of medical and chemical English. The paper does not list its own.
_PREFIX = _longest(
    """acet adeno amino angio anti arteri arthr auto bio brachy brady bronch carb cardi cerebr chlor
    chol chondr chrom cranio cyt derm dys encephal endo enter epi erythr extra fibr gastr gluc glyc
    haem hem hemi hepat hetero homo hydr hyper hypo immun inter intra leuc leuk lip lymph macro mal
    mega meth micro mono multi muco muscul myel myo neo nephr neur nitr ocul oligo ophthalm oste
    pan para peri phosph pneum poly post pre pro pseudo pulmon retin sub supra tachy thromb thyr
    trans vas ventric""",
    "({})..",
)
_SUFFIX = _longest(
    """aemia al algia amide amine ar ary ase ate blast cardia cele cephaly coccus cyte cytosis
    dactyly derma ectasia ectomy emia gen genesis genic globin ia iasis ic ide ile in ine ism itis
    ity kine lysis mab malacia megaly ment mycin oid ol olol oma one opia ose osis otomy ous pathy
    penia phage philia plasia plasty plegia pril rrhage rrhea rrhoea sartan some statin stenosis
    tension tion trophy um uria us virus yl zole""",
    "..({})$",
)


class _Classes(dict[int, str]):
    """For `str.translate`: "A", "a", "0", "-" for any dash, or else the character itself."""

    def __missing__(self, point: int) -> str:
        character = its = chr(point)
        if character.isalpha():
            its = "A" if character.isupper() else "a"
        elif character.isdigit():
            its = "0"
        elif unicodedata.category(character) == "Pd":
            its = "-"
        return self.setdefault(point, its)


_CLASSES = _Classes()


@lru_cache(maxsize=1024)
def _without_repeats(classes: str) -> str:
    return _REPEATS.sub(r"\1", classes)[:6]


@word_family("word", window=WIDE + PAIRS)
def _word(word: str) -> str:
    return word.lower()


word_family("lemma", window=NEAR)(lemma)
word_family("wide_context", window=((-3,), (-2, -1), (-1, 1), (1, 2), (3,)))(lemma)


@word_family("orthography", window=WIDE + PAIRS)
def _orthography(word: str) -> str:
    if _GREEK.fullmatch(word.lower()):
        return "greek"
    if _ROMAN.fullmatch(word):
        return "roman"
    return _without_repeats(word.translate(_CLASSES))


@word_family("shape")
def _shape(word: str) -> str:
    return word[:8].translate(_CLASSES)


@word_family("domain_prefix", window=NEAR)
def _domain_prefix(word: str) -> str:
    match = _PREFIX.match(word.lower())
    return match[1] if match else ""


@word_family("domain_suffix", window=NEAR)
def _domain_suffix(word: str) -> str:
    match = _SUFFIX.search(word.lower()[-16:].removesuffix("s")) or _SUFFIX.search(word[-16:])
    return match[1] if match else ""


@word_family("length")
def _length(word: str) -> str:
    return str(min(len(word), 12))


@word_family("affixes", [f"{side}{n}" for side in ("prefix", "suffix") for n in (2, 3, 4, 5)])
def _affixes(word: str) -> list[str]:
    lower = word.lower()
    affixes = [lower[:2], lower[:3], lower[:4], lower[:5]]
    affixes += [lower[-2:], lower[-3:], lower[-4:], lower[-5:]]
    for column in range(max(len(lower) - 1, 0), 4):  # Those longer than the word.
        affixes[column] = affixes[column + 4] = ""
    return affixes


@word_family("ending", window=((-1,), (1,)))
def _ending(word: str) -> str:
    return word[-3:].lower()


@word_family("word_parts", ["first_part", "last_part", "longest_part", "without_number"])
def _word_parts(word: str) -> list[str]:
    """For a word whose case or digits divide it, such as hOGG1."""
    if len(parts := _PARTS.findall(word)) < 2:
        return [""] * 4
    parts = [part.lower() for part in parts]
    return [parts[0], parts[-1], max(parts, key=len), _DIGITS.sub("0", word.lower())]
