"""Has the lab score games, and plays the held-out ones."""

from collections.abc import Sequence

import torch

from ..job import Job
from ..lab import Json, Lab
from .learning import believe
from .players import Players
from .rollout import Life, Rollout


def score(lab: Lab, players: Players, lives: Sequence[Life], games: int) -> Json:
    believe(players, lives)
    placed: list[dict[int, list[float]]] = [{} for _ in range(games)]
    for life in lives:
        placed[life.game].update(zip(life.places, life.beliefs, strict=True))
    return lab.ask("score", beliefs=[[beliefs[place] for place in sorted(beliefs)] for beliefs in placed])


def held_out(job: Job, players: Players, label: str, setting: int = 0) -> list[Json]:
    """The record of each held-out game. Every call has the same deals."""
    total, batch = job.recipe["heldOut"], job.recipe["batch"]
    generator = torch.Generator().manual_seed(job.recipe["seed"])
    records: list[Json] = []
    for first in range(0, total, batch):
        job.lab.activity(f"Measuring {label}: {first} of {total} held-out games")
        count = min(batch, total - first)
        rollout = Rollout(players, job.recipe, generator)
        lives = rollout.play(job.lab, heldOut=True, first=first, count=count, setting=setting)
        records += score(job.lab, players, lives, count)["records"]
    return records
