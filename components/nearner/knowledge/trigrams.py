"""Nearest names by the cosine of their letter trigrams, each weighted by its inverse frequency.

A name is indexed under its rarest trigrams alone, as any name that is much like it shares some of
those (prefix filtering: Chaudhuri, Ganti and Kaushik 2006). The best are then compared in full.
Texts are UTF-8 bytes, one after another, with an array of where each starts.
"""

from __future__ import annotations

import numpy as np

from nearner.crf.compiling import inner_kernel, kernel

_SYMBOLS = 38  # A break, 26 letters, 10 digits, and any other byte.
TRIGRAMS = _SYMBOLS**3
#: Only this many bytes of a text count.
_LONGEST = 120
_INDEXED = 8
#: A search reads this many postings at most, those of its rarest trigrams first.
_POSTINGS = 1500
_COMPARED = 16
_SLOTS = 4096
_SYMBOL_OF = np.zeros(256, np.uint8)
_SYMBOL_OF[ord("a") : ord("z") + 1] = _SYMBOL_OF[ord("A") : ord("Z") + 1] = range(1, 27)
_SYMBOL_OF[ord("0") : ord("9") + 1], _SYMBOL_OF[128:] = range(27, 37), 37


@inner_kernel
def _trigrams(text: np.ndarray, found: np.ndarray, seen: np.ndarray) -> int:
    """Put the distinct trigrams of the text's words in `found`, and count them.

    `seen` (TRIGRAMS,) is room to work in: all false, before and after.
    """
    count, before, last, length = 0, 0, 0, min(len(text), _LONGEST)
    for place in range(length + 1):
        symbol = _SYMBOL_OF[text[place]] if place < length else 0
        found[count] = trigram = (before * _SYMBOLS + last) * _SYMBOLS + symbol
        count += (last != 0) & (not seen[trigram])
        seen[trigram] = last != 0
        before, last = last, symbol
    for place in range(count):
        seen[found[place]] = False
    return count


@kernel
def _rarest_first(found: np.ndarray, count: int, weights: np.ndarray) -> None:
    for end in range(1, count):
        trigram, place = found[end], end
        while place and weights[found[place - 1]] < weights[trigram]:
            found[place] = found[place - 1]
            place -= 1
        found[place] = trigram


@kernel
def build_index(
    texts: np.ndarray, starts: np.ndarray, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of the `chosen` texts: each trigram's squared weight, the bounds of its postings, those."""
    found, frequency = np.empty(_LONGEST + 1, np.int64), np.zeros(TRIGRAMS)
    seen = np.zeros(TRIGRAMS, np.bool_)
    for number in chosen:
        count = _trigrams(texts[starts[number] : starts[number + 1]], found, seen)
        for trigram in found[:count]:
            frequency[trigram] += 1
    weights = (np.log((len(chosen) + 2) / (frequency + 1)) ** 2).astype(np.float32)
    bounds, postings = np.zeros(TRIGRAMS + 2, np.int64), np.empty(0, np.uint32)
    for is_filling in (False, True):
        for number in chosen:
            count = _trigrams(texts[starts[number] : starts[number + 1]], found, seen)
            _rarest_first(found, count, weights)
            for trigram in found[: min(count, _INDEXED)]:
                if is_filling:
                    postings[bounds[trigram + 1]] = number
                bounds[trigram + 2 - is_filling] += 1
        if not is_filling:
            bounds = np.cumsum(bounds)
            postings = np.empty(bounds[-1], np.uint32)
    return weights, bounds[:-1].astype(np.uint32), postings


@kernel
def _most_promising(
    query: np.ndarray, weights: np.ndarray, bounds: np.ndarray, postings: np.ndarray
) -> np.ndarray:
    """The texts whose indexed trigrams share most weight with the query, filled up with -1."""
    numbers, sums = np.full(_SLOTS, -1, np.int32), np.zeros(_SLOTS, np.float32)
    used, slots, left = 0, np.empty(_POSTINGS, np.int32), _POSTINGS
    for trigram in query:
        start = int(bounds[trigram])
        end = min(int(bounds[trigram + 1]), start + left)
        left -= end - start
        for posting in range(start, end):
            number = np.int64(postings[posting])
            slot = (number * 2654435761 >> 12) % _SLOTS
            while numbers[slot] != number and numbers[slot] >= 0:
                slot = (slot + 1) % _SLOTS
            if numbers[slot] < 0:
                numbers[slot], slots[used] = number, slot
                used += 1
            sums[slot] += weights[trigram]
    best, best_sums = np.full(_COMPARED, -1, np.int64), np.zeros(_COMPARED, np.float32)
    for slot in slots[:used]:
        place = _COMPARED - 1
        if sums[slot] > best_sums[place]:
            while place and best_sums[place - 1] < sums[slot]:
                best[place], best_sums[place] = best[place - 1], best_sums[place - 1]
                place -= 1
            best[place], best_sums[place] = numbers[slot], sums[slot]
    return best


@kernel
def nearest(
    text: np.ndarray,
    least: float,
    texts: np.ndarray,
    starts: np.ndarray,
    weights: np.ndarray,
    bounds: np.ndarray,
    postings: np.ndarray,
) -> np.ndarray:
    """(n, 2) the number and the cosine of some texts with a cosine of at least `least`."""
    query, found = np.empty(_LONGEST + 1, np.int64), np.empty(_LONGEST + 1, np.int64)
    seen = np.zeros(TRIGRAMS, np.bool_)
    query = query[: _trigrams(text, query, seen)]
    _rarest_first(query, len(query), weights)
    query_norm, is_wanted = 0.0, np.zeros(TRIGRAMS // 8 + 1, np.uint8)
    for trigram in query:
        query_norm += weights[trigram]
        is_wanted[trigram >> 3] |= 1 << (trigram & 7)
    numbers = _most_promising(query, weights, bounds, postings)
    numbers = numbers[numbers >= 0]
    # All at once, so that the waits for memory overlap.
    firsts, ends = starts[numbers], starts[numbers + 1]
    results, count = np.empty((_COMPARED, 2)), 0
    for n, number in enumerate(numbers):
        shared = norm = 0.0
        for trigram in found[: _trigrams(texts[firsts[n] : ends[n]], found, seen)]:
            norm += weights[trigram]
            shared += weights[trigram] * (is_wanted[trigram >> 3] >> (trigram & 7) & 1)
        results[count, 0], results[count, 1] = number, shared / np.sqrt(norm * query_norm)
        count += results[count, 1] >= least
    return results[:count]
