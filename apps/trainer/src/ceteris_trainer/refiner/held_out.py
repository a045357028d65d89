"""Runs the refiner, as it was before GRPO and after, on turns that it has not met."""

import torch

from ..fluency import fluency_of
from ..lab import Json
from ..loading import load_adapter, using
from .measurer import rewards
from .models import load_network
from .sampling import prompt_tokens, sample, spoken
from .scoring import heard, scored
from .training import IMITATED, Training


class Comparison:
    def __init__(self, training: Training) -> None:
        self.training, recipe, folder = training, training.recipe, training.folder
        # What is measured is what was saved, whether this process trained it or not.
        self.model = load_adapter(training.trainer.model, "trained", str(folder / f"checkpoint-{recipe['steps']}"))
        self.start = IMITATED if recipe.get("imitation") else None
        if self.start:
            load_adapter(self.model, IMITATED, str(folder / IMITATED))
        second = recipe.get("secondMeasurer")
        self.second = load_network(second, recipe, frozen=True) if second else None

    def draw(self, number: int, adapter: str | None) -> list[str]:
        """Both refiners draw with the same luck."""
        recipe, tokenizer = self.training.recipe, self.training.tokenizer
        prompt = prompt_tokens(tokenizer, self.training.turns[number]["prompt"])
        limits = {"temperature": recipe["temperature"], "max_tokens": recipe["maxTokens"]}
        torch.manual_seed(recipe["seed"] * 2**20 + number)
        with using(self.model, adapter):
            drawn = sample(
                self.training.trainer.network, prompt, recipe["candidates"], **limits, stop=tokenizer.eos_token_id
            )
        return [spoken(tokenizer, tokens) for tokens in drawn]

    def checks(self, turn: Json, texts: list[str]) -> list[Json]:
        """What training never saw: each text's fluency, and its reward by the second measurer."""
        reader = self.second or (self.training.trainer.network, self.training.tokenizer)
        with using(self.model, None):
            fluency = fluency_of(*reader, texts)
        if not self.second:
            return [{"fluency": fluency[text]} for text in texts]
        found = rewards(*self.second, turn["target"], texts)
        return [{"fluency": fluency[text], "secondReward": reward} for text, reward in zip(texts, found, strict=True)]

    def on(self, number: int) -> Json:
        turn, count = self.training.turns[number], self.training.recipe["candidates"]
        earlier, texts = self.draw(number, self.start), self.draw(number, "trained")
        base, *found = self.training.scorer.score(number, earlier + texts)
        base_checks, *checks = self.checks(turn, heard(turn, texts))
        trained = [candidate | own for candidate, own in zip(scored(texts, found[count:]), checks, strict=True)]
        drawn = {"untrained": scored(earlier, found[:count]), "trained": trained}
        return {"turn": number, "baseReward": base, "baseChecks": base_checks, **drawn}
