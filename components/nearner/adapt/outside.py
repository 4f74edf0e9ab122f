"""Strategies that other packages add, each as one plain function:

    def short_sources(target, sources, fit):
        return fit(target + [doc for doc in sources if len(doc.record.text) < 1000])

`target` and `sources` are lists of featurised documents, and `fit` is `OutsideStrategy.train`. The
function returns one of the taggers that `fit` gave it. So a pipeline saves nothing but weights, and
loads without the package. A function with the parameter `unlabelled` gets those documents too.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any, ClassVar

from nearner.adapt.strategy import Strategy
from nearner.adapt.tagger import Tagger
from nearner.features.documents import Document, domains_of, labels_of
from nearner.files.errors import NearnerError


class OutsideStrategy(Strategy):
    name: ClassVar[str]
    function: ClassVar[Callable[..., Any]]
    #: Whether the function has the parameter `unlabelled`.
    uses_unlabelled: ClassVar[bool]
    _target_labels: Sequence[str] = ()

    def _refuse(self, problem: str) -> NearnerError:
        return NearnerError(f"the strategy '{self.name}' {problem}")

    def train(
        self,
        documents: Iterable[Document],
        labels: Collection[str] | None = None,
        *,
        augment: bool = False,
        **training: Any,
    ) -> Tagger:
        """Train a tagger. Its `mentions(documents)` gives a list of mentions for each document.

        labels: those to learn; by default, the target's.
        augment: give each domain a copy of each feature, as the strategy `augment` does.
        training: changes to the config's `training` block, such as `epochs=3`.
        """
        documents = list(documents)
        if not all(isinstance(document, Document) for document in documents):
            raise self._refuse("must give `fit` a list of the documents that it was given")
        if isinstance(labels, str):
            raise self._refuse(f"must give `fit` a list of labels, not the string {labels!r}")
        known = [field.name for field in fields(self.settings.training)]
        if unknown := training.keys() - set(known):
            raise self._refuse(
                f"gives `fit` the unknown setting '{min(unknown)}'; there are: {', '.join(known)}"
            )
        domains = domains_of(documents) if augment else ()
        model = self.fit_model(
            documents,
            self._target_labels if labels is None else sorted(labels),
            copied=domains,
            training=replace(self.settings.training, **training),
        )
        return Tagger(model, domains=domains)

    def fit(self, target: Sequence[Document]) -> Tagger:
        self._target_labels = labels_of(target)
        more = {"unlabelled": list(self.unlabelled)} if self.uses_unlabelled else {}
        # The lists are copies, as the same sources serve every fold.
        tagger = type(self).function(list(target), list(self.sources), self.train, **more)
        if not isinstance(tagger, Tagger):
            raise self._refuse(f"must return what `fit` gives, not {type(tagger).__name__}")
        return tagger


def strategy_from(name: str, function: Callable[..., Any]) -> type[Strategy]:
    try:
        signature = inspect.signature(function)
        more = {"unlabelled": ()} if "unlabelled" in signature.parameters else {}
        signature.bind("target", "sources", "fit", **more)
    except (TypeError, ValueError) as error:
        raise NearnerError(
            f"the strategy '{name}' must be a function of (target, sources, fit): {error}"
        ) from error
    attributes = {"name": name, "function": function, "uses_unlabelled": bool(more)}
    return type(name, (OutsideStrategy,), attributes)
