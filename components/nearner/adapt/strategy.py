"""What all strategies share: their settings, and fitting one model to documents of many domains."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from nearner import defaults
from nearner.adapt.completion import completed, with_labels_stated
from nearner.adapt.gold import GoldEncoder
from nearner.adapt.prior import PriorSettings
from nearner.adapt.profile import Profile
from nearner.adapt.rates import Adaptation, adapt
from nearner.adapt.tagger import Tagger, domain_key
from nearner.crf.fit import Prior, TrainingSet
from nearner.crf.model import Model
from nearner.crf.problem import Training
from nearner.crf.rows import Labelled
from nearner.crf.scheme import Scheme
from nearner.features.documents import Document, labels_of, with_annotation
from nearner.files.errors import NearnerError

#: What to do about a label that a document does not annotate: mark it with a model of the documents
#: that do; sum over its being there or not in the likelihood; or mark it and sum over the rest.
MISSING_LABELS = ("complete", "sum", "both")


@dataclass(frozen=True)
class StrategySettings:
    training: Training = field(default_factory=Training)
    #: The labels that `relabel` splits by domain.
    split_labels: tuple[str, ...] = defaults.SPLIT_LABELS
    prior: PriorSettings = field(default_factory=PriorSettings)
    #: For `augment`: the prior variance of a domain's copy of a feature, over the shared one's.
    domain_variance: float = defaults.DOMAIN_VARIANCE
    #: For `augment`: the one domain to serve. It alone has a copy, which joins the shared weights.
    keep_domain: str | None = None
    #: One of MISSING_LABELS.
    missing_labels: str = defaults.MISSING_LABELS

    def __post_init__(self) -> None:
        if not self.domain_variance > 0:
            raise NearnerError(f"domain_variance must be above 0, not {self.domain_variance}")
        if self.missing_labels not in MISSING_LABELS:
            raise NearnerError(
                f"missing_labels must be {', '.join(MISSING_LABELS)}, not {self.missing_labels!r}"
            )


class Strategy:
    """A way to use fixed sources. What it learns from them alone, it learns once.

    No domain may be both a source and part of the target.
    """

    needs_sources: ClassVar[bool] = False
    uses_target: ClassVar[bool] = True
    needs_general: ClassVar[bool] = False

    def __init__(
        self,
        sources: Sequence[Document],
        settings: StrategySettings,
        unlabelled: Sequence[Document] = (),
    ) -> None:
        self.sources = with_labels_stated(with_annotation(sources))
        self.settings, self.unlabelled = settings, list(unlabelled)

    def explain(self) -> str:
        """A sentence for the user on what the last fit chose, if it chose anything."""
        return ""

    def fit(self, target: Sequence[Document]) -> Tagger:
        raise NotImplementedError

    def profile(self, target: Sequence[Document]) -> Profile:
        """Of the annotated text that is nearest to what the tagger will be given."""
        return Profile.of(with_annotation(target) if self.uses_target else self.sources)

    def fit_adapted(self, target: Sequence[Document]) -> Adaptation:
        """`fit`, then adapt to the unlabelled text, if any. The explanation covers both."""
        tagger = self.fit(target)
        if not self.unlabelled:
            return Adaptation(tagger, self.explain())
        domains = Counter(document.domain for document in target)
        domain = max(domains, key=domains.__getitem__, default=None)
        text = [replace(d, record=replace(d.record, domain=domain)) for d in self.unlabelled]
        tagger, change = adapt(tagger, self.profile(target), text)
        return Adaptation(tagger, f"{self.explain()} {change}".strip())

    @cached_property
    def source_model(self) -> Model:
        return self.fit_model(self.sources, labels_of(self.sources))

    def fit_model(
        self,
        documents: Sequence[Document],
        labels: Sequence[str],
        *,
        split: Collection[str] = (),
        copied: Sequence[str] = (),
        only_for: str | None = None,
        prior: Prior | None = None,
        training: Training | None = None,
    ) -> Model:
        """Learn `labels`; mentions with other labels count as plain text.

        Labels in `split` get a copy for each domain, and the domains in `copied` get a copy of
        each feature. The copy of the domain `only_for` is added to the shared weights, and the
        other copies are dropped.
        """
        documents = with_annotation(documents)
        if not labels or not documents:
            raise NearnerError("the training documents hold no mentions to learn from")
        training = training or self.settings.training
        if self.settings.missing_labels != "sum":
            quick = replace(training, runs=1, most_features=0)

            def learn(annotating: Sequence[Document], missing: Sequence[str]) -> Tagger:
                return Tagger(self.fit_model(annotating, missing, training=quick))

            documents = completed(documents, labels, learn)
        # The scheme's labels, each with its domain if it is split, or else "".
        classes = sorted(
            {(label, "") for label in labels if label not in split}
            | {(label, doc.domain) for doc in documents for label in doc.labels if label in split}
        )
        kind = "bilou" if training.model == "crf" else "bio"
        scheme = Scheme(kind, tuple(label for label, _ in classes))
        encoder, labelled = GoldEncoder(scheme, self.settings.missing_labels != "complete"), []
        for doc in documents:
            numbers = {label: n for n, (label, of) in enumerate(classes) if of in ("", doc.domain)}
            gold = encoder.encode(doc, numbers)
            labelled.append(Labelled(doc.features, gold, domain_key(doc.domain, copied)))
        variance = self.settings.domain_variance
        training_set = TrainingSet(labelled, scheme, training, encoder.tag_sets(), prior, variance)
        return training_set.fit(domain_key(only_for, copied))
