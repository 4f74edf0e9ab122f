from pathlib import Path

import numpy as np

from nearner.features.extract import extract
from nearner.features.names import feature_names
from nearner.formats.record import Record
from nearner.pipes.assembly import Recipe, assemble
from nearner.pipes.upstream import upstream_batches

CONFIG = Path(__file__).parents[2] / "configs/maxent.cfg"


def batch_of(text):
    [batch] = upstream_batches(assemble(Recipe("unused", CONFIG), []), "crf", [Record("1", text)])
    return batch


def test_names_every_feature_of_a_word():
    batch, families = batch_of("Wingless is expressed"), ["word", "ending", "length"]
    matrix = extract(batch, families)
    assert sorted(feature_names(matrix.keys[: matrix.starts[1]], [batch], families)) == [
        "bias[0]=1",
        "ending[+1]=is",
        "first[0]=1",
        "length[0]=8",
        "word[+1]=is",
        "word[+2]=expressed",
        "word[0,+1]=wingless is",
        "word[0]=wingless",
    ]


def test_a_key_that_is_nowhere_is_shown_in_hexadecimal():
    names = feature_names(np.array([255], np.uint64), [batch_of("one")], ["word"])
    assert names == ["0x00000000000000ff"]
