"""What a comparison found, as results.json holds it. Scores run from 0 to 1."""

from __future__ import annotations

import json
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from nearner.files.atomic import write_text
from nearner.files.errors import InputError
from nearner.files.stored import check_version
from nearner.scoring.confusion import Kind

FORMAT = 1
BASELINE = "in-domain"
Span = tuple[int, int, str]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Score(_Part):
    p: float
    r: float
    f: float


class Estimate(_Part):
    """A value with its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


class StrategyResult(_Part):
    name: str
    #: Whether it learns from the target's labels.
    uses_target: bool
    overall: Score
    by_label: dict[str, Score]
    f1: Estimate
    #: In F1, over in-domain training, paired by document.
    gain: Estimate
    f1_by_repeat: list[float]
    #: F1 on the "even"- and "odd"-numbered documents, counting from 1, if asked for.
    halves: dict[str, float] = {}
    cpu_seconds: float
    fits: int = Field(gt=0)
    #: For ten bins of confidence: predictions, right ones, and their summed confidence.
    confidence_bins: list[tuple[float, float, float]]
    calibration_error: float | None
    #: Of the first repeat, as `scoring.confusion.confusion_matrix` gives.
    confusion: list[list[int]]
    choice: str = ""


class LabelFacts(_Part):
    mentions: int
    distinct: int
    #: The share of this label's words that have it in the other corpora too.
    overlap: float | None


class FamilyGain(_Part):
    family: str
    information_gain: float
    gain_ratio: float | None


class CorpusFacts(_Part):
    name: str
    documents: int
    sentences: int = Field(gt=0)
    tokens: int
    #: Gold mentions that no tagging of our tokens could match. They count as misses.
    inexpressible: int
    labels: dict[str, LabelFacts]
    families: list[FamilyGain]


class Example(_Part):
    document: str
    text: str
    gold: list[Span]
    predicted: list[Span]
    #: How often this very error was made.
    count: int


class ErrorGroup(_Part):
    kind: Kind
    gold: str | None
    predicted: str | None
    count: int
    examples: list[Example]


class Forecast(_Part):
    """What twice as many training documents would probably give."""

    documents: int
    f1: Estimate
    gain: Estimate


class TargetResult(_Part):
    name: str
    sources: list[str]
    labels: list[str]
    #: In-domain training comes first.
    strategies: list[StrategyResult]
    #: By strategy: the number of target documents trained on, and F1 in the first repeat.
    curves: dict[str, list[tuple[int, float]]] = {}
    #: For each of the curves that has enough points.
    forecasts: dict[str, Forecast] = {}
    #: The commonest errors of the best strategy.
    errors: list[ErrorGroup] = []
    #: By feature family: the change in in-domain F1 without it.
    ablation: dict[str, Estimate] = {}
    #: The brat folder, beside results.json.
    disagreements: str | None = None

    @property
    def best(self) -> StrategyResult:
        return max(self.strategies, key=lambda strategy: strategy.overall.f)

    @model_validator(mode="after")
    def _consistent(self) -> TargetResult:
        if [strategy.name for strategy in self.strategies[:1]] != [BASELINE]:
            raise ValueError(f"the first strategy must be {BASELINE}")
        size = len(self.labels)
        for strategy in self.strategies:
            square = [len(row) for row in strategy.confusion] == [size + 2] * (size + 1)
            if set(strategy.by_label) != set(self.labels) or not square:
                raise ValueError(f"the scores of {strategy.name} do not fit the labels")
        return self


class Results(_Part):
    format: int = FORMAT
    nearner: str
    #: Measured on the bundled, model-written sample.
    sample: bool = False
    #: The config's file name, or else the base pipeline.
    setup: str
    features: list[str]
    repeats: int
    folds: int
    seed: int
    ablation_repeats: int = 0
    #: The unlabelled documents that every strategy was adapted to.
    unlabelled: int = 0
    #: The sources that are trained pipelines.
    pipelines: list[str] = []
    #: Sentences on the target's documents that a trained model in the pipeline may have seen.
    leaks: list[str] = []
    corpora: list[CorpusFacts]
    targets: list[TargetResult] = Field(min_length=1)
    #: The paper's figures as printed, by corpus and then by keys such as "f1/pool/ALL".
    published: dict[str, dict[str, float]] = {}


def save_results(results: Results, path: Path) -> None:
    write_text(path, json.dumps(results.model_dump(), indent=1) + "\n")


def load_results(path: Path) -> Results:
    """`path` is a results.json, or its folder."""
    path = path / "results.json" if path.is_dir() else path
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(path, None, f"damaged, or not a results file: {error}") from error
    if not isinstance(data, dict) or not isinstance(data.get("format"), int):
        raise InputError(path, None, "not a results file: it states no format")
    check_version(data["format"], FORMAT, "results", path)
    try:
        return Results.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(path, place, f"damaged, or not a results file: {first['msg']}") from error
