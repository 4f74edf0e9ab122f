"""What the entity tagger and the helper taggers share: features, inputs and decoding settings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from spacy.language import Language

from nearner.crf.fit import temperature_of
from nearner.crf.model import Model
from nearner.crf.problem import Training
from nearner.features.documents import Document
from nearner.features.extract import check_families
from nearner.formats.record import Record
from nearner.pipes.producers import check_inputs, nearest_inputs
from nearner.pipes.trained import TrainedComponent
from nearner.pipes.upstream import featurise


class SequenceTagger(TrainedComponent):
    LIVE_SETTINGS = (*TrainedComponent.LIVE_SETTINGS, *(f"training.{k}" for k in Model.DECODING))

    def __init__(
        self,
        nlp: Language,
        name: str,
        features: Sequence[str],
        inputs: Mapping[str, str],
        training: Training,
    ) -> None:
        super().__init__(nlp, name)
        check_families(features)
        self.features, self.inputs, self.training = features, check_inputs(inputs), training
        #: The fingerprints of the documents that it learnt from.
        self.seen = np.zeros(0, np.uint64)

    def featurise(self, nlp: Language, records: Sequence[Record]) -> list[Document]:
        return featurise(nlp, self.name, self.features, records)

    def name_inputs(self, nlp: Language) -> None:
        """Write in the config which components it learns from, so that none added later can take
        their place, and it can tell when one is missing."""
        self.nlp = nlp
        chosen = {role: name for role, name in self.inputs.items() if name in nlp.component_names}
        self.inputs = {**nearest_inputs(nlp, self.name), **chosen}
        nlp.get_pipe_config(self.name)["inputs"] = dict(self.inputs)

    def decode_with(self, settings: Mapping[str, float]) -> None:
        """Change the trained model's `Model.DECODING` settings."""
        raise NotImplementedError

    def _follow_config(self, before: Mapping[str, Any]) -> None:
        """Decode with the settings that differ from those `before`, which it was saved with.

        The rest stay as they are in the model, since a strategy may have tuned them.
        """
        now = {key: getattr(self.training, key) for key in Model.DECODING}
        changed = {k: v for k, v in now.items() if v != before.get(k, getattr(Training, k))}
        if "temperature" in changed:
            changed["temperature"] = temperature_of(self.training)
        if changed:
            self.decode_with(changed)

    def to_parts(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        meta, arrays = super().to_parts()
        return {
            **meta,
            "configured": {k: getattr(self.training, k) for k in Model.DECODING},
        }, {**arrays, "seen": self.seen}

    def from_parts(self, meta: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        super().from_parts(meta, {name: arrays[name] for name in arrays if name != "seen"})
        self.seen = np.array(arrays.get("seen", ()), np.uint64)
        self._follow_config(meta.get("configured", asdict(self.training)))
        if not self.inputs and self.name in self.nlp.component_names:
            self.name_inputs(self.nlp)  # Release 0.1.0 named none, and used the nearest.

    def compare_settings(self, saved: Mapping[str, Any]) -> None:
        super().compare_settings(saved)
        if saved:  # A model of release 0.1.0 does not say what it was configured with.
            self._follow_config(saved.get("training", {}))
