"""Chooses the texts that a refiner imitates."""

from dataclasses import dataclass
from math import ceil

from ..job import Job
from ..lab import Json
from .scoring import Scorer


@dataclass(frozen=True)
class Lesson:
    prompt: list[dict[str, str]]
    texts: list[str]


def gains_of(job: Job, turns: list[Json], earlier: list[dict[str, float]]) -> list[dict[str, float]]:
    """For each turn that is trained on, what each of its texts gains on the base. It goes on after those `earlier`."""
    numbers = [number for number, turn in enumerate(turns) if not turn["heldOut"]]
    gains = [*earlier]
    if "keep" not in job.recipe["imitation"] or len(gains) == len(numbers):
        return gains
    scorer = Scorer(job.recipe, turns, job)
    for number in numbers[len(gains) :]:
        job.lab.activity(f"Scoring the restatements of turn {len(gains) + 1} of {len(numbers)}")
        turn = turns[number]
        found = scorer.score(number, turn["restatements"])
        gains.append({text: reward - found[0] for text, reward in zip(texts_of(turn), found, strict=True)})
        if len(gains) % job.recipe["checkpointEvery"] == 0 or len(gains) == len(numbers):
            job.checkpoint(0, held_out=[], gains=gains)
    return gains


def texts_of(turn: Json) -> list[str]:
    return [turn["base"], *turn["restatements"]]


def lessons_of(turns: list[Json], gains: list[dict[str, float]], keep: float | None) -> list[Lesson]:
    """With `keep`, only that share of all the turns' texts, by their gain. A turn may then be left with none."""
    trained = [turn for turn in turns if not turn["heldOut"]]
    if keep is None:
        return [Lesson(turn["prompt"], texts_of(turn)) for turn in trained]
    ranked = sorted((gain for own in gains for gain in own.values()), reverse=True)
    least = ranked[ceil(keep * len(ranked)) - 1]
    kept = ([text for text, gain in own.items() if gain >= least] for own in gains)
    return [Lesson(turn["prompt"], texts) for turn, texts in zip(trained, kept, strict=True) if texts]
