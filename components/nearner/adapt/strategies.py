"""The strategies by name: nearner's own, and those that `registry.strategies` adds."""

from __future__ import annotations

from collections.abc import Sequence

from nearner import registry
from nearner.adapt import combining
from nearner.adapt.auto import Auto
from nearner.adapt.general import General
from nearner.adapt.outside import strategy_from
from nearner.adapt.rank_prior import RankPrior
from nearner.adapt.strategy import Strategy, StrategySettings
from nearner.features.documents import Document
from nearner.files.errors import NearnerError

#: M1 to M6, in order.
PAPER: dict[str, type[Strategy]] = {
    "in-domain": combining.InDomain,
    "out-domain": combining.OutDomain,
    "pool": combining.Pool,
    "stack": combining.Stack,
    "relabel": combining.Relabel,
    "augment": combining.Augment,
}
STRATEGIES: registry.Parts[type[Strategy]] = registry.Parts(
    registry.strategies,
    strategy_from,
    {**PAPER, "rank-prior": RankPrior, "general": General, "auto": Auto},
)
_ALIASES = {f"m{number}": name for number, name in enumerate(PAPER, 1)}


def _folded(name: str) -> str:
    return _ALIASES.get(name.lower(), name.lower().replace("_", "-"))


def usual_spelling(given: str) -> str:
    """The usual name of a built-in strategy. Any other name stays as it is, and is not looked up,
    so that a trained pipeline loads without the package whose strategy trained it."""
    return _folded(given) if _folded(given) in STRATEGIES.built_in else given


def strategy_name(given: str) -> str:
    """The usual name for a name or an alias, in any letter case and with "_" for "-"."""
    if (name := usual_spelling(given)) in STRATEGIES:
        return name
    for name in STRATEGIES:
        if _folded(name) == _folded(given):
            return name
    raise NearnerError(f"no strategy is named '{given}'; there are: {', '.join(STRATEGIES)}")


def make_strategy(
    given: str,
    sources: Sequence[Document],
    settings: StrategySettings,
    unlabelled: Sequence[Document] = (),
) -> Strategy:
    kind = STRATEGIES[strategy_name(given)]
    if kind.needs_sources and not sources:
        raise NearnerError(f"the strategy '{given}' needs a source corpus")
    return kind(sources, settings, unlabelled)
