"""Has the lab score games, and plays the held-out ones."""

from collections.abc import Sequence

import torch

from ..fluency import fluency_of
from ..job import Job
from ..lab import Json, Lab
from .learning import believe
from .players import Players
from .rollout import Life, Rollout


def score(lab: Lab, players: Players, lives: Sequence[Life], games: int, fluency: Json = None) -> Json:
    believe(players, lives)
    placed: list[dict[int, list[float]]] = [{} for _ in range(games)]
    for life in lives:
        placed[life.game].update(zip(life.places, life.beliefs, strict=True))
    beliefs = [[own[place] for place in sorted(own)] for own in placed]
    return lab.ask("score", beliefs=beliefs, fluency=fluency)


def fluency_in(players: Players, lives: Sequence[Life], games: int) -> list[list[float]]:
    """For each game, how well each of the crew's messages reads to the base model."""
    said = [
        (life.game, players.script.said(turn))
        for life in lives
        for turn in life.turns
        if life.part != "impostor" and turn.options is None
    ]
    with players.playing(None):
        found = fluency_of(players.network, players.script.tokenizer, (text for _, text in said))
    return [[found[text] for game, text in said if game == number] for number in range(games)]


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
        records += score(job.lab, players, lives, count, fluency_in(players, lives, count))["records"]
    return records
