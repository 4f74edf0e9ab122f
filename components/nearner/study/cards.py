"""What the model cards of the project's own pipelines say."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from spacy.language import Language

import nearner
from nearner.formats.benchmarks.manifest import Corpus
from nearner.study.comparison.results import load_results
from nearner.study.speed import TIMED, WARM_UP, abstracts, milliseconds, spacy_ner

DATA = """\
The corpora were labelled by the people credited here. No test text is among what was learnt from.

| Corpus | Teaches | Credit | Licence |
| --- | --- | --- | --- |
{rows}

- AnatEM is CC BY-SA, so treat the component `anatomy` as CC BY-SA 3.0 too. No other component
  learnt from its labels, and `exclude=["anatomy"]` leaves it out.
- `medline` also learnt from made-up sentences, with terms from MeSH, Mondo, HPO, BTO, Cellosaurus,
  NCBI Taxonomy and NCBI Gene, and from a little model-written text. `findings` learnt from MeSH,
  Mondo, HPO and MP.
"""
GAZETTEERS = """\
- This pipeline holds terms from HPO, MP, PATO, BTO, FMA, Uberon, MA, PRO, ChEBI, MeSH, NCBI
  Taxonomy, Mondo, NCBI Gene, HGNC, Cellosaurus and GO, each under its own licence. Read
  `docs/gazetteers.md` and `docs/ids.md` in nearner's repository before you pass it on.
- `linker` holds the concepts of the resources that `meta.json` lists with their versions. It also
  holds the text of the corpora's linked mentions, with the ids that their annotators gave them.
- `phenotypes` holds HPO's names and synonyms, and some of MeSH's."""
NO_GAZETTEERS = """\
- It holds weights and word classes, keyed by hashes: no corpus text and no term list."""
TEACHES = {"medline": "`medline`", "helpers": "helper taggers", "word_classes": "word classes"}
MEDLINE_METHOD = """\
Exact spans on each test split, with DIS and PHE as one label. Intervals are by bootstrap over
documents. A mention is unseen if no training mention has its text. The new terms are a stand-in for
words newer than the corpora: gazetteer terms that were never taught, in model-written sentences."""
IDS_METHOD = """\
On BioRED's test split, from predicted mentions, with diseases and chemicals under `--ids MESH`. The
first scores compare each document's set of ids. By mention, the span must be exact too. An id is
unseen if no training mention has it."""
LIMITS = """\
- It learnt from English abstracts, captions and some full texts. Boundaries follow BioRED.
- ORG means organisms, not organisations, and covers words such as "patients".
- PHE is told from DIS by ontologies, and no corpus has scored that.
- The domains `c1` and `c2` learnt from under 200 abstracts on hereditary diseases, and follow their
  conventions: there, PHE can cover a variant.
- The flags `negated`, `uncertain` and `family` come from rules; see `docs/assertion.md`.
- Entities are flat and contiguous. It is a research tool, not one for clinical decisions."""
SAMPLE = """\
**A sample result.** It learnt from 54 short abstracts that were model-written and model-labelled,
to show that the workflow runs. It meets no target; do not use it on real text."""


def cross_validated(folder: Path, strategy: str) -> str:
    results = load_results(folder)
    labels = results.targets[0].labels
    lines = [
        f"| Corpus | {' | '.join(labels)} | All |",
        "| ---" + " | ---:" * (len(labels) + 1) + " |",
    ]
    for target in results.targets:
        result = next(each for each in target.strategies if each.name == strategy)
        scores = [*(result.by_label[label] for label in labels), result.overall]
        lines.append(f"| {target.name} | {' | '.join(f'{100 * s.f:.1f}' for s in scores)} |")
    method = f"{results.repeats} repeats of {results.folds} folds by document"
    return f"Exact-match F1 of its configuration over {method}, domain given:\n\n" + "\n".join(
        lines
    )


def speed(nlp: Language, texts: Path, corpora: Sequence[Path]) -> str:
    sample = abstracts(texts)[: WARM_UP + TIMED]
    ours, theirs = milliseconds(nlp, sample), milliseconds(spacy_ner(corpora), sample)
    return (
        f"{theirs / ours:.0f} times as fast as spaCy's `ner`, on one core each, in one run over "
        f"{TIMED:,} abstracts."
    )


def describe_pipeline(nlp: Language, name: str, description: str) -> None:
    nlp.meta.update(
        name=name,
        version=nearner.__version__,
        description=description,
        author="The nearner authors",
        license="MIT, for the weights but those of `anatomy`; see README.md",
        spacy_version=">=3.8.2,<3.9.0",
        requirements=[f"nearner>={nearner.__version__}"],
    )
    nlp.meta.pop("performance", None)


def data(manifest: Mapping[str, Corpus], has_gazetteers: bool) -> str:
    rows = []
    for name, corpus in manifest.items():
        taught = [f"`{name}`"] if name in ("c1", "c2") else [TEACHES[x] for x in corpus.teaches]
        if taught:
            rows.append(
                f"| {corpus.title} | {', '.join(taught)} | {corpus.credit} | {corpus.licence} |"
            )
    return DATA.format(rows="\n".join(rows)) + (GAZETTEERS if has_gazetteers else NO_GAZETTEERS)
