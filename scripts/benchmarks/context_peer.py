"""medspaCy's ConText, with its default rules, for `evaluate_assertion.py`.

It runs in an environment of its own, since medspaCy needs an older spaCy. Standard input has a JSON
list of texts, each with its spans and whether it is one sentence. The file named gets their flags.
"""

import json
import sys
from pathlib import Path
from typing import Any

import medspacy


def flags_of(nlp: Any, text: str, start: int, end: int, is_sentence: bool) -> list[str]:
    """Each span has a Doc of its own, because spans may overlap."""
    doc = nlp.make_doc(text)
    if is_sentence:
        for token in doc:
            token.is_sent_start = token.i == 0
    else:
        doc = nlp.get_pipe("medspacy_pyrush")(doc)
    doc.ents = [doc.char_span(start, end, "FINDING", alignment_mode="expand")]
    found = nlp.get_pipe("medspacy_context")(doc).ents[0]._
    return [flag for flag in ("negated", "uncertain", "hypothetical") if found.get(f"is_{flag}")]


def main(output: str) -> None:
    nlp = medspacy.load()
    flags = [
        [flags_of(nlp, text, start, end, is_sentence) for start, end in spans]
        for text, spans, is_sentence in json.load(sys.stdin)
    ]
    Path(output).write_text(json.dumps(flags), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
