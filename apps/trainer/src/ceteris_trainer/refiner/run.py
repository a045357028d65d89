"""Trains a refiner on the turns that the lab has collected, and then runs it on those held out."""

import os
import shutil

from ..job import Job
from ..lab import Json
from ..loading import check_model
from .held_out import Comparison
from .imitation import imitate
from .processes import start_others
from .training import Training, imitation_steps


def run(job: Job) -> Json:
    os.environ["TRL_EXPERIMENTAL_SILENCE"] = "1"
    lab, recipe = job.lab, job.recipe
    turns = lab.ask("turns")
    state = job.resume() or {"step": 0, "held_out": []}
    steps, earlier, held_out = recipe["steps"], imitation_steps(recipe), state["held_out"]
    lab.activity("Loading the models")
    # It is loaded last, which would be a late moment to learn of a wrong name.
    if recipe.get("secondMeasurer"):
        check_model(recipe["secondMeasurer"], recipe)
    if state["step"] < earlier:
        imitate(job, turns, state)
    done = max(0, state["step"] - earlier)
    if done < steps:
        start_others(recipe, turns, job.folder, done)
    training = Training(recipe, turns, job.folder, job)
    if done < steps:
        lab.activity("Training")
        training.train_from(done)

    comparison = Comparison(training)
    numbers = [number for number, turn in enumerate(turns) if turn["heldOut"]]
    for number in numbers[len(held_out) :]:
        lab.activity(f"Measuring on held-out turn {len(held_out) + 1} of {len(numbers)}")
        held_out.append(comparison.on(number))
        job.checkpoint(earlier + steps, held_out=held_out)
    job.save_adapter(comparison.model, "trained")
    for older in set(job.folder.glob("checkpoint-*")) - {job.folder / f"checkpoint-{steps}"}:
        shutil.rmtree(older)
    return held_out
