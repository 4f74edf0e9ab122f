"""English, Latin and Greek plurals, reduced to the singular."""

from __future__ import annotations

import re

_IRREGULAR = {
    "aches": "ache", "atria": "atrium", "bacilli": "bacillus", "bacteria": "bacterium",
    "bronchi": "bronchus", "calves": "calf", "children": "child", "cilia": "cilium",
    "cortices": "cortex", "crises": "crisis", "diverticula": "diverticulum", "emboli": "embolus",
    "epithelia": "epithelium", "feet": "foot", "femora": "femur", "flies": "fly", "foci": "focus",
    "foramina": "foramen", "fungi": "fungus", "ganglia": "ganglion", "gyri": "gyrus",
    "headaches": "headache", "humeri": "humerus", "indices": "index", "irides": "iris",
    "irises": "iris", "lenses": "lens", "lens": "lens", "loci": "locus", "matrices": "matrix",
    "metastases": "metastasis", "mice": "mouse", "mitochondria": "mitochondrion",
    "naevi": "naevus", "nevi": "nevus", "nuclei": "nucleus", "radii": "radius", "septa": "septum",
    "sera": "serum", "teeth": "tooth", "testes": "testis", "thrombi": "thrombus",
    "women": "woman", "causes": "cause", "uses": "use",
}  # fmt: skip
# The first ending that fits is replaced.
_ENDINGS = [
    (r"(?<=..)ies", "y"),
    (r"(?<=....)oses", "osis"),
    (r"yses", "ysis"),
    (r"(?<=ss|ch|sh|us)es|(?<=x)es", ""),
    (r"(?<=phalan)ges", "x"),
    (r"(?<=[^sui])s", ""),
    (r"(?<=..oma)ta|(?<=..a)e", ""),
    (r"(?<=..ul|.eol|cocc)i", "us"),
]
_PLURAL = re.compile("|".join(f"((?:{ending})$)" for ending, _ in _ENDINGS))


def singular(word: str) -> str:
    """The singular of a lower-case word. It need not be a word, only the same for both forms."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not word.endswith(("s", "ta", "ae", "i")):
        return word
    found = _PLURAL.search(word, max(0, len(word) - 4))
    if found is None or found.lastindex is None:
        return word
    return word[: found.start()] + _ENDINGS[found.lastindex - 1][1]
