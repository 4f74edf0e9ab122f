"""A numbered list of names, searched by folded form or by likeness."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter

import numpy as np

from nearner.files.stored import prefixed, within
from nearner.knowledge import trigrams
from nearner.knowledge.keys import keys_of
from nearner.knowledge.tables import Arrays, Index, Strings

_TRIGRAM_ARRAYS = ("weights", "bounds", "postings")


class Names:
    def __init__(self, arrays: Arrays) -> None:
        self.texts, self._index = Strings(within(arrays, "texts")), Index(within(arrays, "keys"))
        self._trigrams = [arrays[name] for name in _TRIGRAM_ARRAYS]

    @staticmethod
    def pack(texts: Sequence[str], owners: Sequence[int], approximate: Sequence[bool]) -> Arrays:
        """`approximate` says of each text whether `similar` may find it. Of one owner's texts with
        the same folded form, it finds just the first."""
        chosen: list[int] = []

        def keys() -> Iterator[tuple[str, int]]:
            seen: set[str] = set()
            for number, text in enumerate(texts):
                if number and owners[number] != owners[number - 1]:
                    seen.clear()
                own = keys_of(text)
                if own and approximate[number] and own[0] not in seen:
                    seen.add(own[0])
                    chosen.append(number)
                yield from ((key, number) for key in own)

        strings, index = Strings.pack(texts), Index.pack(keys())
        # Short texts first, as a search may stop part of the way through a trigram's postings.
        chosen.sort(key=lambda number: len(texts[number]))
        built = trigrams.build_index(strings["bytes"], strings["starts"], np.array(chosen, int))
        for one in built:
            one.flags.writeable = False
        found = dict(zip(_TRIGRAM_ARRAYS, built, strict=True))
        return {**prefixed("texts", strings), **prefixed("keys", index), **found}

    def named(self, text: str) -> list[int]:
        """The names that are the same once folded."""
        keys = keys_of(text)
        if len(keys) < 2:
            return self._index.get(keys[0]) if keys else []
        return sorted({*self._index.get(keys[0]), *self._index.get(keys[1])})

    def similar(self, text: str, least: float, most: int) -> list[tuple[int, float]]:
        """The `most` nearest names with a cosine of `least` or more, and their cosines."""
        if not len(self._trigrams[-1]):
            return []
        query = np.frombuffer(text.encode(errors="replace"), np.uint8)
        found = trigrams.nearest(query, least, self.texts.bytes, self.texts.starts, *self._trigrams)
        ranked = sorted(found.tolist(), key=itemgetter(1), reverse=True)
        return [(int(number), cosine) for number, cosine in ranked[:most]]
