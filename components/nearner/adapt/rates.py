"""Adapting a tagger to unlabelled text, by matching the rate of its mentions there.

In a new domain a tagger mostly loses recall. So each label's mentions get a bonus, at which the
text has as many for each word as the annotated text had. That is wrong where the text really has
fewer, so a label gets the bonus only as far as the text shows that mentions are being missed.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nearner.adapt.profile import LEAST_CUES, Profile
from nearner.adapt.repeats import repeats_found
from nearner.adapt.tagger import Tagger
from nearner.crf.matrix import concatenate
from nearner.features.documents import Document, Words, in_blocks
from nearner.features.extract import bias_key
from nearner.text.spans import Spans

#: The bonuses to try. Beyond the last, what is added is nearly always wrong.
_BONUSES = np.arange(7.0)
#: A label's cue ratio gives it none of its bonus at the first value, and all at the second.
_CUES = (LEAST_CUES, 0.75)
#: The same for the share of its repeats that are missed, less that share's standard error.
_MISSED = (0.18, 0.24)
#: Fewer repeated names than this tell nothing.
_FEWEST_REPEATED = 20

REPEATS_MARKED = "A mention's repeats in its document are marked too."
NOT_USED = (
    "The unlabelled text changed nothing: it is too short, or too unlike the annotated text, "
    "to show which mentions are missed."
)


class Adaptation(NamedTuple):
    tagger: Tagger
    #: What was done, in words.
    explanation: str


class _Text:
    """Unlabelled documents, scored once and then decoded with any bonuses."""

    def __init__(self, tagger: Tagger, documents: Sequence[Document]) -> None:
        self.tagger, self.words = tagger, Words.of(documents)
        scores, bare = [], []
        for matrix in map(tagger.matrix_of, in_blocks(documents)):
            scores.append(tagger.model.emissions(matrix))
            bare.append(matrix.without_features())
        self._scores, self._matrix = np.concatenate(scores), concatenate(bare)

    def spans(self, bonuses: Mapping[str, float], repeats_agree: bool) -> Spans:
        scores = self._scores + self.tagger.model.mention_scores(bonuses)
        tagger = replace(self.tagger, repeats_agree=repeats_agree)
        return tagger.decode(self.words, self._matrix, scores=scores)

    def rates(self, spans: Spans) -> dict[str, float]:
        counts = np.bincount(spans.labels, minlength=len(self.tagger.labels))
        return dict(zip(self.tagger.labels, (counts / len(self._matrix)).tolist(), strict=True))


def _shares(text: _Text, plain: Spans, profile: Profile) -> dict[str, float]:
    """The share of its bonus that each label is to get, if any."""
    cues, rates, shares = profile.cue_ratios(text.words.orth), text.rates(plain), {}
    for number, label in enumerate(text.tagger.labels):
        repeated = repeats_found(text.words, plain, number)
        if len(repeated) >= _FEWEST_REPEATED and rates[label] < profile.rates.get(label, 0):
            missed = 1 - repeated.mean() - repeated.std() / np.sqrt(len(repeated))
            is_missed = np.interp(missed, _MISSED, (0, 1))
            shares[label] = float(is_missed * np.interp(cues[label], _CUES, (0, 1)))
    return {label: share for label, share in shares.items() if share}


def _bonuses(text: _Text, shares: Mapping[str, float], profile: Profile) -> dict[str, float]:
    tried = (text.spans(dict.fromkeys(shares, float(b)), profile.repeats_agree) for b in _BONUSES)
    curves = [text.rates(spans) for spans in tried] if shares else []
    found = {}
    for label, share in shares.items():
        rates = np.maximum.accumulate([point[label] for point in curves])
        wanted = profile.rates[label]
        if rates[0] < wanted:
            # Where no bonus fills the gap, the mentions that it lacks are probably not there.
            filled = min((rates[-1] - rates[0]) / (wanted - rates[0]), 1)
            found[label] = float(share * filled * np.interp(wanted, rates, _BONUSES))
    return found


def _explanation(text: _Text, plain: Spans, bonuses: Mapping[str, float], profile: Profile) -> str:
    before, after = text.rates(plain), text.rates(text.spans(bonuses, profile.repeats_agree))
    said = [
        f"With a bonus, {label} has {1000 * after[label]:.1f} mentions in 1,000 words of the "
        f"unlabelled text, in place of {1000 * before[label]:.1f} "
        f"(the annotated text has {1000 * profile.rates[label]:.1f})."
        for label in bonuses
    ]
    if others := [label for label in text.tagger.labels if label not in bonuses]:
        said.append(f"The unlabelled text gives no reason for a bonus for {', '.join(others)}.")
    if profile.repeats_agree:
        said.append(REPEATS_MARKED)
    return " ".join(said)


def adapt(tagger: Tagger, profile: Profile, unlabelled: Sequence[Document]) -> Adaptation:
    """`profile` is of the text that the tagger learnt from. No label of `unlabelled` is read."""
    if not profile.is_like(unlabelled):
        return Adaptation(tagger, NOT_USED)
    text = _Text(tagger, unlabelled)
    plain = text.spans({}, repeats_agree=False)
    bonuses = _bonuses(text, _shares(text, plain, profile), profile)
    model = tagger.model.with_added(bias_key(), tagger.model.mention_scores(bonuses))
    adapted = replace(tagger, model=model, repeats_agree=profile.repeats_agree)
    return Adaptation(adapted, _explanation(text, plain, bonuses, profile))
