"""Finished folds on disk, filed under a fingerprint of everything that determines them."""

from __future__ import annotations

import hashlib
import inspect
import math
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nearner.features.documents import Document
from nearner.files import stored
from nearner.formats.record import Mention
from nearner.running.fingerprints import code_fingerprint, fingerprint
from nearner.running.store import Store
from nearner.study.validation.arms import Arm, Fold, FoldResult, Plan

#: The code between a feature matrix and a fold's result. It is read on import, so that this is of
#: the code that runs even if the files are edited later.
CODE_FINGERPRINT = code_fingerprint(
    "crf/**/*.py", "adapt/**/*.py", "scoring/*.py", "study/validation/arms.py"
)


def _documents_fingerprint(documents: Sequence[Document]) -> str:
    digest = hashlib.sha256()
    for document in documents:
        record, arrays = document.record, [*vars(document.matrix).values(), document.characters]
        arrays += [document.orth, *([] if document.general is None else [document.general])]
        mentions = [(m.start, m.end, m.label) for m in record.mentions]
        gold = mentions, sorted(record.annotated or ()), record.unannotated
        shapes = [array.shape for array in arrays]
        digest.update(ascii([record.text, document.domain, gold, document.spans, shapes]).encode())
        for array in arrays:
            digest.update(array.tobytes())
    return digest.hexdigest()


def _added_code(arm: Arm) -> str:
    """The module that defines the arm's strategy, if that is not built in."""
    if (added := arm.added_strategy()) is None:
        return ""
    try:
        return inspect.getsource(sys.modules[added.__module__])
    except (KeyError, OSError, TypeError):  # As in a notebook. Such folds are never reused.
        return uuid.uuid4().hex


def fingerprints(arms: Sequence[Arm], plan: Plan) -> list[str]:
    """One for each arm. The number of repeats is no part of it, so more of them extend a run."""
    corpora = {id(c): c for arm in arms for c in (arm.target, arm.sources, arm.unlabelled)}
    known = {key: _documents_fingerprint(corpus) for key, corpus in corpora.items()}
    found = []
    for arm in arms:
        code = [CODE_FINGERPRINT, np.__version__, _added_code(arm)]
        data = [known[id(corpus)] for corpus in (arm.target, arm.sources, arm.unlabelled)]
        split = [plan.folds, plan.seed] if arm.uses_target else []
        found.append(fingerprint(code, arm.strategy, arm.settings, arm.size, data, split)[:24])
    return found


class SavedFolds(Store[FoldResult]):
    """A folder for each arm, STRATEGY-FINGERPRINT, with a file REPEAT-FOLD.fold for each fold."""

    kind, suffix = "fold", ".fold"

    def __init__(self, folder: Path, arms: Sequence[Arm], plan: Plan) -> None:
        super().__init__(folder)
        self._subfolders, self._labels = [], {}
        for arm, digest in zip(arms, fingerprints(arms, plan), strict=True):
            self._subfolders.append(f"{arm.strategy}-{digest}")
            self._labels[self._subfolders[-1]] = arm.labels

    def name_of(self, fold: Fold) -> str:
        return f"{self._subfolders[fold.arm]}/{fold.repeat}-{fold.number}"

    def _labels_of(self, name: str) -> list[str]:
        return self._labels[name.rpartition("/")[0]]

    def encode(self, name: str, result: FoldResult) -> bytes:
        meta = {"name": name + self.suffix, "cpu": result.cpu_seconds, "choice": result.choice}
        arrays = {"documents": result.documents, "counts": result.counts, "bins": result.bins}
        if result.predictions is not None:
            arrays["predictions"] = _as_rows(result.predictions, self._labels_of(name))
        return stored.pack(self.kind, self.version, meta, arrays)

    def parse(self, data: bytes) -> tuple[int, Any]:
        content = stored.unpack(data, self.kind, sys.maxsize, self.folder)
        return content.version, content

    def decode(self, name: str, content: stored.Stored) -> FoldResult:
        _, meta, arrays = content
        if meta["name"] != name + self.suffix:
            raise ValueError("the file is another fold's")
        test, predictions = arrays["documents"], None
        if "predictions" in arrays:
            predictions = _from_rows(arrays["predictions"], len(test), self._labels_of(name))
        counts, bins = arrays["counts"], arrays["bins"]
        return FoldResult(test, counts, bins, meta["cpu"], meta["choice"], predictions)


def _as_rows(predictions: list[list[Mention]], labels: list[str]) -> np.ndarray:
    """(mentions, 5) document, start, end, label and confidence."""
    rows = [
        (number, m.start, m.end, labels.index(m.label), m.confidence)
        for number, mentions in enumerate(predictions)
        for m in mentions
    ]
    return np.array(rows, float).reshape(-1, 5)


def _from_rows(rows: np.ndarray, documents: int, labels: list[str]) -> list[list[Mention]]:
    predictions: list[list[Mention]] = [[] for _ in range(documents)]
    for *whole, confidence in rows.tolist():
        number, start, end, label = map(int, whole)
        known = None if math.isnan(confidence) else confidence
        predictions[number].append(Mention(start, end, labels[label], confidence=known))
    return predictions
