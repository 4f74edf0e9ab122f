"""The factories that spaCy finds by entry point. Their keywords are the public settings.

Every `spacy.blank()` imports this module, so it imports little but spaCy: each factory loads its
component when called. docs/components.md explains every setting.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import registry

from nearner import defaults
from nearner.text.concepts import get_concept
from nearner.text.flags import FLAGS, register_flags
from nearner.text.short_forms import register_long_form
from nearner.text.span_values import get_attributes, get_confidence, set_attributes, set_confidence

# The families that need no other component.
_WORD_FEATURES = ["word", "lemma", "orthography", "shape", "affixes", "ending", "parenthesis"]
_ENTITIES = ["doc.ents", "token.ent_iob", "token.ent_type", "span._.confidence"]
_IDS = ["token.ent_kb_id", "span._.concept"]
_SENTENCES = ["token.is_sent_start"]
# What a component that only serves a later tagger's features leaves: a note that it has run.
_NOTE = ["doc.user_data"]
_ALL_DOMAINS: dict[str, Any] = {"only_domains": [], "skip_domains": []}

if not Doc.has_extension("domain"):
    Doc.set_extension("domain", default=None)
if not Span.has_extension("confidence"):
    Span.set_extension("confidence", getter=get_confidence, setter=set_confidence)
if not Span.has_extension("attributes"):
    Span.set_extension("attributes", getter=get_attributes, setter=set_attributes)
if not Span.has_extension("concept"):
    Span.set_extension("concept", getter=get_concept)
register_flags()
register_long_form()


@registry.tokenizers("nearner.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Any]:
    """Split at all punctuation."""
    from nearner.text.tokenizer import Tokenizer

    return lambda nlp: Tokenizer(nlp.vocab)


@Language.factory("nearner_spelling", requires=[], assigns=_NOTE, retokenizes=True)
def make_spelling(nlp: Language, name: str) -> Any:
    """Have later components read each word in its plain spelling: "alpha" for "α"."""
    from nearner.pipes.spelling import SpellingPipe

    return SpellingPipe(nlp, name)


@Language.factory(
    "nearner_sentences",
    requires=[],
    assigns=[*_SENTENCES, "doc.sents"],
    default_config={"short_line": 0},
)
def make_sentences(nlp: Language, name: str, *, short_line: int) -> Any:
    """Mark sentences. A line of under `short_line` characters ends one."""
    from nearner.pipes.sentences import SentencePipe

    return SentencePipe(nlp, name, short_line)


@Language.factory(
    "nearner_abbreviations",
    requires=[],
    assigns=["doc.spans", "span._.long_form"],
    default_config={"detector": "aligned"},
)
def make_abbreviations(nlp: Language, name: str, *, detector: str) -> Any:
    """Find defined short forms, with the `detector` "aligned", "nearner" or "scispacy"."""
    from nearner.pipes.abbreviations import AbbreviationPipe

    return AbbreviationPipe(nlp, name, detector)


@Language.factory("nearner_gazetteer", requires=[], assigns=["doc.spans"])
def make_gazetteer(nlp: Language, name: str, *, spans_key: str = "gazetteer") -> Any:
    """Match term lists, into `doc.spans[spans_key]`."""
    from nearner.pipes.gazetteer import GazetteerPipe

    return GazetteerPipe(nlp, name, spans_key)


@Language.factory(
    "nearner_word_classes",
    requires=[],
    assigns=_NOTE,
    default_config={"dimensions": 64, "clusters": [45, 150, 500, 1500]},
)
def make_word_classes(nlp: Language, name: str, *, dimensions: int, clusters: list[int]) -> Any:
    """Give each word a vector of `dimensions`, and a class for each number of `clusters`."""
    from nearner.pipes.word_classes import WordClassPipe

    return WordClassPipe(nlp, name, dimensions, clusters)


@Language.factory(
    "nearner_encoder",
    requires=[],
    assigns=_NOTE,
    default_config={"model": "google-bert/bert-base-uncased", "layer": 9, "dimensions": 256},
)
def make_encoder(nlp: Language, name: str, *, model: str, layer: int, dimensions: int) -> Any:
    """Give each word a vector of `dimensions`, from one `layer` of the transformer `model`."""
    from nearner.pipes.encoder import EncoderPipe

    return EncoderPipe(nlp, name, model, layer, dimensions)


@Language.factory("nearner_source", requires=[], assigns=_NOTE)
def make_source(nlp: Language, name: str) -> Any:
    """Hold another pipeline, whose entities are the feature family "tags:NAME"."""
    from nearner.pipes.source import SourcePipe

    return SourcePipe(nlp, name)


@Language.factory("nearner_general", requires=_SENTENCES, assigns=_NOTE)
def make_general(nlp: Language, name: str) -> Any:
    """Hold another pipeline's entity taggers, for the strategy "general" to start from."""
    from nearner.pipes.general import GeneralPipe

    return GeneralPipe(nlp, name)


@Language.factory(
    "nearner_tagger",
    requires=_SENTENCES,
    assigns=_NOTE,
    default_config={"features": _WORD_FEATURES, "inputs": {}, "scheme": "bilou", "training": {}},
)
def make_tagger(
    nlp: Language,
    name: str,
    *,
    features: list[str],
    inputs: dict[str, str],
    scheme: str,
    training: dict[str, Any],
) -> Any:
    """A helper tagger, whose tags in the `scheme` are the feature family "tags:NAME".

    `features`, `inputs` and `training` are as for `nearner_crf`.
    """
    from nearner.crf.problem import Training
    from nearner.pipes.settings import read_block
    from nearner.pipes.tagger import TaggerPipe

    settings = read_block(Training, training, "training")
    return TaggerPipe(nlp, name, features, inputs, settings, scheme)


@Language.factory("nearner_domain", requires=[], assigns=["doc._.domain"])
def make_domain(nlp: Language, name: str) -> Any:
    """Tell a text's domain, unless the caller has."""
    from nearner.pipes.domain import DomainPipe

    return DomainPipe(nlp, name)


@Language.factory(
    "nearner_crf",
    requires=_SENTENCES,
    assigns=_ENTITIES,
    default_config={
        "features": _WORD_FEATURES,
        "inputs": {},
        "strategy": "auto",
        "split_labels": list(defaults.SPLIT_LABELS),
        "domain_variance": defaults.DOMAIN_VARIANCE,
        "keep_domain": None,
        "missing_labels": defaults.MISSING_LABELS,
        "prior": {},
        "training": {},
        **_ALL_DOMAINS,
    },
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_crf(
    nlp: Language,
    name: str,
    *,
    features: list[str],
    inputs: dict[str, str],
    strategy: str,
    split_labels: list[str],
    domain_variance: float,
    keep_domain: str | None,
    missing_labels: str,
    prior: dict[str, Any],
    training: dict[str, Any],
    only_domains: list[str],
    skip_domains: list[str],
) -> Any:
    """The entity tagger.

    features: the names of its feature families.
    inputs: the earlier component that it reads from, by role. Training fills in the nearest.
    strategy: how to combine the target with the sources.
    split_labels, domain_variance, keep_domain, missing_labels, prior: see `StrategySettings`.
    training: the trainer's and the decoder's settings.
    only_domains, skip_domains: which Docs it tags.
    """
    from nearner.adapt.prior import PriorSettings
    from nearner.adapt.strategy import StrategySettings
    from nearner.crf.problem import Training
    from nearner.pipes.base import Domains
    from nearner.pipes.crf import CRFPipe
    from nearner.pipes.settings import read_block

    settings = StrategySettings(
        read_block(Training, training, "training"),
        tuple(split_labels),
        read_block(PriorSettings, prior, "prior"),
        domain_variance,
        keep_domain,
        missing_labels,
    )
    domains = Domains(only_domains, skip_domains)
    return CRFPipe(nlp, name, features, inputs, strategy, settings, domains)


@Language.factory(
    "nearner_consistency",
    requires=["doc.ents", "span._.long_form"],
    assigns=_ENTITIES,
    default_config=_ALL_DOMAINS,
)
def make_consistency(
    nlp: Language, name: str, *, only_domains: list[str], skip_domains: list[str]
) -> Any:
    """Make the predicted mentions of a document agree with each other."""
    from nearner.pipes.base import Domains
    from nearner.pipes.consistency import ConsistencyPipe

    return ConsistencyPipe(nlp, name, Domains(only_domains, skip_domains))


@Language.factory(
    "nearner_findings",
    requires=["doc.ents", "span._.long_form"],
    assigns=_ENTITIES,
    default_config=_ALL_DOMAINS,
)
def make_findings(
    nlp: Language, name: str, *, only_domains: list[str], skip_domains: list[str]
) -> Any:
    """Sort the predicted mentions of one label into two, as diseases and symptoms."""
    from nearner.pipes.base import Domains
    from nearner.pipes.findings import FindingsPipe

    return FindingsPipe(nlp, name, Domains(only_domains, skip_domains))


@Language.factory("nearner_references", requires=["doc.ents"], assigns=_ENTITIES)
def make_references(nlp: Language, name: str) -> Any:
    """Remove predicted mentions from links, citations and pointers to figures."""
    from nearner.pipes.references import ReferencePipe

    return ReferencePipe(nlp, name)


@Language.factory(
    "nearner_terms",
    requires=[],
    assigns=[*_ENTITIES[:3], *_IDS],
    default_config={"overwrite_ents": False},
)
def make_terms(nlp: Language, name: str, *, overwrite_ents: bool) -> Any:
    """Tag the terms of the user's own lists, with their ids. It needs no training.

    overwrite_ents: whether a term also replaces an entity that no tagger of ours has predicted.
    """
    from nearner.pipes.terms import TermsPipe

    return TermsPipe(nlp, name, overwrite_ents)


@registry.misc("nearner.KnowledgeBase.v1")
def make_knowledge_base(ids: dict[str, list[str]] | None = None) -> Any:
    """ids: for some labels, the vocabularies in which to seek a concept's id, in order."""
    from nearner.knowledge.base import KnowledgeBase

    return KnowledgeBase(ids)


@registry.misc("nearner.Candidates.v1")
def make_candidates(min_similarity: float = 0.5, most_similar: int = 5) -> Any:
    """For a text that is no name, take the `most_similar` names with that cosine or more."""
    from nearner.linking.candidates import NameSearch

    return NameSearch(min_similarity, most_similar)


@registry.misc("nearner.Ranker.v1")
def make_ranker(
    min_probability: float = 0.4,
    min_inexact_probability: float = 0.6,
    min_acronym_probability: float = 0.7,
) -> Any:
    """What the best candidate needs: as a rule, for a mere likeness, for an undefined acronym."""
    from nearner.linking.ranker import LearntRanker

    return LearntRanker(min_probability, min_inexact_probability, min_acronym_probability)


@Language.factory(
    "nearner_linker",
    requires=["doc.ents", "doc.spans"],
    assigns=_IDS,
    default_config={
        "inputs": {},
        "label_map": {},
        "knowledge_base": {"@misc": "nearner.KnowledgeBase.v1"},
        "candidates": {"@misc": "nearner.Candidates.v1"},
        "ranker": {"@misc": "nearner.Ranker.v1"},
    },
)
def make_linker(
    nlp: Language,
    name: str,
    *,
    inputs: dict[str, str],
    label_map: dict[str, str],
    knowledge_base: Any,
    candidates: Any,
    ranker: Any,
    gazetteers: dict[str, list[str]] | None = None,
) -> Any:
    """Give entities their concepts, from a knowledge base or from gazetteer matches.

    knowledge_base, candidates, ranker: the three pieces; see docs/ids.md.
    gazetteers: for each label, the gazetteers to look in instead, in the order of preference.
    label_map: for some labels, another as which they are linked, such as {"Gene": "GGP"}.
    inputs: under "gazetteer", the one component whose matches to use. By default, all.
    """
    from nearner.pipes.linker import LinkerPipe

    return LinkerPipe(nlp, name, gazetteers, inputs, label_map, knowledge_base, candidates, ranker)


@Language.factory("nearner_phenotypes", requires=[], assigns=["doc.spans", _IDS[1]])
def make_phenotypes(nlp: Language, name: str) -> Any:
    """Find an ontology's terms, however they are worded, into `doc.spans["phenotypes"]`."""
    from nearner.pipes.phenotypes import PhenotypePipe

    return PhenotypePipe(nlp, name)


@Language.factory("nearner_assertion", requires=[], assigns=[f"span._.{flag}" for flag in FLAGS])
def make_assertion(nlp: Language, name: str) -> Any:
    """Flag the entities and phenotypes that are negated, uncertain, or a relative's."""
    from nearner.pipes.assertion import AssertionPipe

    return AssertionPipe(nlp, name)
