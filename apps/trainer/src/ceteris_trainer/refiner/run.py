"""Trains a refiner on the turns that the lab has collected, and then runs it on those held out."""

import os
import shutil

import torch
from peft import PeftModel

from ..job import Job
from ..lab import Json
from ..loading import load_adapter, using
from .processes import start_others
from .sampling import prompt_tokens, sample, spoken
from .training import Training, scored


def compare(training: Training, model: PeftModel, number: int) -> Json:
    """Both refiners draw with the same luck, and are scored together."""
    recipe, tokenizer = training.recipe, training.tokenizer
    prompt, count = prompt_tokens(tokenizer, training.turns[number]["prompt"]), recipe["candidates"]
    settings = {"temperature": recipe["temperature"], "max_tokens": recipe["maxTokens"], "stop": tokenizer.eos_token_id}
    texts = []
    for adapter in (None, "trained"):
        torch.manual_seed(recipe["seed"] * 2**20 + number)
        with using(model, adapter):
            texts += [
                spoken(tokenizer, tokens) for tokens in sample(training.trainer.network, prompt, count, **settings)
            ]
    base, *found = training.score(number, texts)
    both = scored(texts, found)
    return {"turn": number, "baseReward": base, "untrained": both[:count], "trained": both[count:]}


def run(job: Job) -> Json:
    os.environ["TRL_EXPERIMENTAL_SILENCE"] = "1"
    lab, recipe = job.lab, job.recipe
    turns = lab.ask("turns")
    state = job.resume() or {"step": 0, "held_out": []}
    steps, held_out = recipe["steps"], state["held_out"]
    lab.activity("Loading the models")
    if state["step"] < steps:
        start_others(recipe, turns, job.folder, state["step"])
    training = Training(recipe, turns, job.folder, job)
    if state["step"] < steps:
        lab.activity("Training")
        training.train_from(state["step"])

    # What is measured is what was saved, whether this process trained it or not.
    model = load_adapter(training.trainer.model, "trained", str(job.folder / f"checkpoint-{steps}"))
    numbers = [number for number, turn in enumerate(turns) if turn["heldOut"]]
    for number in numbers[len(held_out) :]:
        lab.activity(f"Measuring on held-out turn {len(held_out) + 1} of {len(numbers)}")
        held_out.append(compare(training, model, number))
        job.checkpoint(steps, held_out=held_out)
    job.save_adapter(model, "trained")
    for earlier in set(job.folder.glob("checkpoint-*")) - {job.folder / f"checkpoint-{steps}"}:
        shutil.rmtree(earlier)
    return held_out
