"""Gets a turn's rewards from the recipe's measurer, wherever that runs."""

from ..job import Job
from ..lab import Json
from .measurer import rewards
from .models import load_network


class Scorer:
    """A served measurer is reached through the lab, so it needs the `job`."""

    def __init__(self, recipe: Json, turns: list[Json], job: Job | None) -> None:
        self.turns, self.job = turns, job
        name = recipe["measurer"].get("model", recipe["model"])
        self.local = None if recipe["measurer"]["served"] else load_network(name, recipe, frozen=True)

    def score(self, turn: int, texts: list[str]) -> list[float]:
        """The base utterance's reward, and then each text's. A failure is raised, and never stands in for a reward."""
        candidates = heard(self.turns[turn], texts)
        if self.local:
            return rewards(*self.local, self.turns[turn]["target"], candidates)
        assert self.job
        return list(self.job.lab.ask("rewards", turn=turn, candidates=candidates))


def heard(turn: Json, texts: list[str]) -> list[str]:
    """The base utterance, and then what play would deliver for each text. For an empty one, that is the base."""
    return [turn["base"], *(text or turn["base"] for text in texts)]


def scored(texts: list[str], found: list[float]) -> list[Json]:
    return [{"text": text, "reward": reward} for text, reward in zip(texts, found, strict=True)]
