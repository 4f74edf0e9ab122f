"""The whole comparison."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from spacy.language import Language

import nearner
from nearner.adapt.profile import Profile
from nearner.files.errors import NearnerError, NearnerWarning
from nearner.formats.overlap import content_key
from nearner.formats.record import Record
from nearner.pipes.assembly import Recipe, add_source, assemble, crf_of
from nearner.study.comparison import followups
from nearner.study.comparison.corpora import FeaturisedCorpus, describe
from nearner.study.comparison.directions import Direction, check_strategies
from nearner.study.comparison.mistakes import commonest_errors, disagreements
from nearner.study.comparison.results import BASELINE, Results, TargetResult
from nearner.study.comparison.summary import strategy_results
from nearner.study.validation.arms import Arm, Plan
from nearner.study.validation.engine import Engine, Outcome
from nearner.training.general import settle_general
from nearner.training.inputs import Inputs
from nearner.training.leaks import warn_of_leaks


@dataclass(frozen=True)
class Study:
    plan: Plan = field(default_factory=Plan)
    #: With none, all that apply. In-domain training always runs, as the baseline.
    strategies: Sequence[str] = ()
    #: Also swap the target and the source corpus.
    both_directions: bool = False
    ablation: bool = False
    #: Also score the even- and odd-numbered documents apart.
    halves: bool = False
    curves: bool = True


def _check_target(records: Sequence[Record], folds: int) -> None:
    name = records[0].domain
    if len({content_key(record.text) for record in records if record.mentions}) < 2:
        raise NearnerError(f"{name}: cross-validation needs mentions in two documents at least")
    if (count := len({content_key(record.text) for record in records})) < folds:
        raise NearnerError(
            f"{name}: {count} distinct documents are too few for {folds} folds; "
            f"give --folds {count}, or more documents"
        )


def _directions(nlp: Language, inputs: Inputs, study: Study) -> list[Direction]:
    families = list(dict.fromkeys(crf_of(nlp).features))
    for pipeline in inputs.pipelines.values():
        add_source(nlp, pipeline)
    crf = crf_of(nlp)
    target, sources = (FeaturisedCorpus(nlp, r, families) for r in (inputs.target, inputs.sources))
    unlabelled = FeaturisedCorpus(nlp, inputs.unlabelled, families) if inputs.unlabelled else None
    if unlabelled and not Profile.of(target.documents).is_like(unlabelled.documents):
        message = "the unlabelled text is too short, or too unlike the target, to be of much use"
        warnings.warn(message, NearnerWarning, stacklevel=2)
    forward = Direction(target, sources, crf.settings, unlabelled, inputs.pipelines, crf.features)
    backward = replace(forward, target=sources, sources=target, unlabelled=None)
    return [forward, backward] if study.both_directions else [forward]


def _conclude(
    direction: Direction,
    arms: dict[str, Arm],
    outcomes: dict[str, Outcome],
    study: Study,
    engine: Engine,
) -> tuple[TargetResult, list[Record]]:
    corpus, plan = direction.target, study.plan
    result = TargetResult(
        name=corpus.name,
        sources=[*direction.sources.domains, *direction.pipelines],
        labels=arms[BASELINE].labels,
        strategies=list(strategy_results(arms, outcomes, plan.seed, study.halves)),
    )
    if study.curves:
        result.curves, result.forecasts = followups.learning_curves(arms, outcomes, plan, engine)
    predictions = outcomes[result.best.name].predictions
    result.errors = commonest_errors(corpus.documents, predictions)
    if study.ablation:
        baseline = arms[BASELINE], outcomes[BASELINE]
        result.ablation = followups.ablation(corpus, *baseline, plan, engine)
    return result, list(disagreements(corpus.documents, predictions))


def run_study(
    inputs: Inputs, recipe: Recipe, study: Study, engine: Engine
) -> tuple[Results, list[list[Record]]]:
    """The results, and for each target the documents on which its best strategy errs."""
    asked, plan = check_strategies(study.strategies, inputs), study.plan
    targets = [inputs.target, inputs.sources][: 1 + study.both_directions]
    for records in targets:
        _check_target(records, plan.folds)
    nlp, scored = assemble(recipe, inputs.annotated), [record for own in targets for record in own]
    settle_general(nlp, recipe, asked or ["auto"], scored)  # By default, it is tried if it can be.
    leaks = warn_of_leaks(nlp, inputs.pipelines, scored)
    directions = _directions(nlp, inputs, study)
    all_arms = [direction.arms(asked) for direction in directions]
    flat = [arm for arms in all_arms for arm in arms.values()]
    finished, conclusions = dict(zip(flat, engine.run(flat, plan), strict=True)), []
    for direction, arms in zip(directions, all_arms, strict=True):
        outcomes = {name: finished[arm] for name, arm in arms.items()}
        if not asked or "out-domain" in asked:
            for name, (arm, outcome) in direction.score_pipelines(inputs.label_map, plan).items():
                arms[name], outcomes[name] = arm, outcome
        conclusions.append(_conclude(direction, arms, outcomes, study, engine))
    target, sources = directions[0].target, directions[0].sources
    corpora = [(target, sources), (sources, target)]
    results = Results(
        nearner=nearner.__version__,
        setup=recipe.config.name if recipe.config else recipe.base,
        features=list(target.families),
        repeats=plan.repeats,
        folds=plan.folds,
        seed=plan.seed,
        ablation_repeats=min(plan.repeats, followups.ABLATION_REPEATS) if study.ablation else 0,
        unlabelled=len(inputs.unlabelled),
        pipelines=list(inputs.pipelines),
        leaks=[*inputs.leaks, *leaks],
        corpora=[describe(corpus, other.documents) for corpus, other in corpora if corpus.records],
        targets=[result for result, _ in conclusions],
    )
    return results, [records for _, records in conclusions]
