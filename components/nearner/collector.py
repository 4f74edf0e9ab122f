"""Holding off Python's garbage collector."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that holds many objects for a while: each full collection would walk them all."""
    if was_on := gc.isenabled():  # Only then, or two threads together could leave it off.
        gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def collector_frozen() -> Iterator[None]:
    """Meanwhile, collections pass over all that exists now, such as a loaded pipeline."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
