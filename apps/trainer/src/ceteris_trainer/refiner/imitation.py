"""Before any reward, teaches the refiner to restate an utterance as its speaker's own model does."""

from random import Random

import torch

from ..branches import check_fits, continuation_logits, logprobs_of
from ..job import Job
from ..lab import Json
from ..loading import new_adapter
from ..updates import falling_rate, restore, update
from .lessons import Lesson, gains_of, lessons_of
from .models import load_network
from .sampling import prompt_tokens
from .training import IMITATED

GRADIENT_CLIP = 1.0


def imitate(job: Job, turns: list[Json], state: Json) -> None:
    """Leaves the adapter in the run's folder. A step's turns depend only on its number, so a lost step is repeated."""
    recipe, stage = job.recipe, job.recipe["imitation"]
    gains = gains_of(job, turns, state.get("gains", []))
    network, tokenizer = load_network(recipe["model"], recipe)
    torch.manual_seed(recipe["seed"])
    model = new_adapter(network.model, "default", recipe["lora"])
    weights = {name: each for name, each in model.named_parameters() if each.requires_grad}
    optimizer = torch.optim.Adam(weights.values())
    if state["step"]:
        restore(weights, state["weights"])
        optimizer.load_state_dict(state["optimizer"])
    lessons = lessons_of(turns, gains, stage.get("keep"))
    Random(recipe["seed"]).shuffle(lessons)

    def loss_of(lesson: Lesson) -> torch.Tensor:
        prompt = prompt_tokens(tokenizer, lesson.prompt)
        texts = tokenizer(lesson.texts, add_special_tokens=False)["input_ids"]
        answers = [[*tokens, tokenizer.eos_token_id] for tokens in texts]
        check_fits(network, len(prompt) + max(map(len, answers)))
        return -torch.cat(list(map(logprobs_of, continuation_logits(network, model, prompt, answers), answers))).mean()

    job.lab.activity("Imitating")
    count = stage["turnsPerStep"]
    for step in range(state["step"] + 1, stage["steps"] + 1):
        total = 0.0
        for at in range((step - 1) * count, step * count):
            loss = loss_of(lessons[at % len(lessons)]) / count
            loss.backward()
            total += loss.item()
        update(optimizer, falling_rate(stage, step - 1), GRADIENT_CLIP, step)
        job.lab.metrics(step, {"imitationLoss": total})
        if step % recipe["checkpointEvery"] == 0 and step < stage["steps"]:
            saved = {name: each.detach() for name, each in weights.items()}
            job.checkpoint(step, held_out=[], gains=gains, weights=saved, optimizer=optimizer.state_dict())
    job.save_adapter(model, "default", IMITATED)
    job.checkpoint(stage["steps"], held_out=[])
