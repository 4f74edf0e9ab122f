"""Finding the earlier components that a tagger's features come from.

The Doc says which components have run on it, and the pipeline has the components. Their arrays are
asked for when they are needed, so they always fit the Doc's present tokens.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from nearner.files.errors import NearnerError
from nearner.text.history import have_run

#: The roles that a component's `inputs` can name.
INPUT_ROLES = ("spelling", "sentences", "gazetteer", "word_classes", "encoder", "general")
_FACTORIES = {"tags": "nearner_tagger or nearner_source"}


def check_inputs(inputs: Mapping[str, str], roles: Sequence[str] = INPUT_ROLES) -> dict[str, str]:
    if unknown := inputs.keys() - set(roles):
        raise NearnerError(f"inputs has no key '{min(unknown)}'; it has: {', '.join(roles)}")
    return dict(inputs)


def nearest_inputs(nlp: Language, reader: str) -> dict[str, str]:
    """For each role, the last component before `reader` that has it."""
    found = {}
    for name, component in nlp.components[: nlp.component_names.index(reader)]:
        if "token.is_sent_start" in nlp.get_pipe_meta(name).assigns:
            found["sentences"] = name
        elif (role := getattr(component, "ROLE", None)) in INPUT_ROLES:
            found[str(role)] = name
    return found


def lacking(reader: str, role: str, name: str | None) -> NearnerError:
    factory = _FACTORIES.get(role, f"nearner_{role}")
    wanted = f"'{name}', a {factory} component," if name else f"a {factory} component"
    return NearnerError(
        f"'{reader}' needs {wanted} earlier in the pipeline: add or enable it. "
        "A Doc that is saved between the two needs DocBin(store_user_data=True)"
    )


@dataclass(frozen=True)
class Producers:
    nlp: Language
    #: The name of the component that reads, and its `inputs`.
    reader: str
    inputs: Mapping[str, str]
    #: Many families ask for the same one, for the one batch that this serves.
    _found: dict[tuple[str, str | None], Any] = field(default_factory=dict, init=False)

    def for_helper(self, helper: Any) -> Producers:
        """A helper tagger reads from the pipeline of the tagger that asks for its tags."""
        return replace(self, reader=helper.name, inputs=helper.inputs)

    def find(self, docs: Sequence[Doc], role: str, name: str | None = None) -> Any:
        """The component of this name; else the one in `inputs`; else the last that has run."""
        if (role, name) not in self._found:
            self._found[role, name] = self._find(docs, role, name)
        return self._found[role, name]

    def _find(self, docs: Sequence[Doc], role: str, name: str | None) -> Any:
        # By their own names, which spaCy changes if they are sourced into another pipeline.
        components: list[Any] = [component for _, component in self.nlp.components]
        known = {c.name: c for c in components if getattr(c, "ROLE", None) == role}
        if name is None:
            name = self.inputs.get(role)
            if name is None or (name not in known and len(known) == 1):  # Renamed since.
                name = [name, *have_run(docs[0], role)][-1]
        if name not in known or not all(name in have_run(doc, role) for doc in docs):
            raise lacking(self.reader, role, name)
        return known[name]

    def check_prepared(self, docs: Sequence[Doc]) -> None:
        """A tagger that learnt from sentences, or from plain spellings, does worse without."""
        if "sentences" in self.inputs and not all(d.has_annotation("SENT_START") for d in docs):
            raise lacking(self.reader, "sentences", self.inputs["sentences"])
        if "spelling" in self.inputs and not all(have_run(doc, "spelling") for doc in docs):
            raise lacking(self.reader, "spelling", self.inputs["spelling"])
