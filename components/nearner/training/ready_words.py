"""Working out beforehand what a trained pipeline will want to know of common words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import numpy as np
from spacy.language import Language
from spacy.strings import get_string_id

from nearner.text.batch_cache import batch_of
from nearner.text.ready_words import ReadyWords
from nearner.text.spelling import plain_spelling
from nearner.text.word_cache import LIMIT, WordCache
from nearner.text.words import split_words

#: A text with a mention, on which every component does its work.
_TRIAL = "No seizures were seen in patients with tuberous sclerosis."


def ready_words(nlp: Language, texts: Iterable[str]) -> ReadyWords:
    """For the words of most texts, the rows of each named cache that the pipeline uses."""
    counts = Counter(word for text in texts for word in {*map(plain_spelling, split_words(text))})
    words = sorted(counts, key=lambda word: (-counts[word], word))[:LIMIT]
    used = batch_of([nlp(_TRIAL)]).shared
    caches = [key for key in used if isinstance(key, WordCache) and key.name]
    rows = {str(cache.name): cache.compute(words) for cache in caches}
    return ReadyWords(np.array([*map(get_string_id, words)], np.uint64), rows)
