"""The options of a run of tagging."""

from __future__ import annotations

import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nearner.formats.record import CONCEPTS


@dataclass(frozen=True)
class TagOptions:
    """All that decides the output for a given input file."""

    model: str
    #: Empty until it is taken from the output's name.
    output_format: str = ""
    input_format: str | None = None
    encoding: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    domain: str | None = None
    labels: tuple[str, ...] = ()
    min_confidence: float = 0.0
    concepts: bool = False
    #: The span groups to carry into the output as layers, besides that of `concepts`.
    layers: tuple[str, ...] = ()
    #: The vocabularies to prefer for ids, in order.
    ids: tuple[str, ...] = ()
    #: Each label of `--terms`, with a file of its terms.
    terms: tuple[tuple[str, str], ...] = ()
    #: Tells runs apart, so that a long-lived worker never reuses a pipeline since retrained.
    run: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def all_layers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([CONCEPTS] * self.concepts + list(self.layers)))

    @property
    def term_files(self) -> list[Path]:
        return [Path(file).expanduser() for _, file in self.terms]

    def term_sources(self) -> dict[str, Any]:
        """A gazetteer's source for each label."""
        encoding = {"encoding": self.encoding} if self.encoding else {}
        return {
            label: {"path": [file for its, file in self.terms if its == label], **encoding}
            for label, _ in self.terms
        }
