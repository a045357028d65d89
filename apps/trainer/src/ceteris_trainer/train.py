"""Runs the recipe that the lab sends, by the function `run` in its method's package."""

from importlib import import_module
from pathlib import Path

from .lab import Json, Lab, converse


def train(lab: Lab, given: Json) -> object:
    # PyTorch is imported only here, so that the lab is told if it is missing.
    from .job import Job

    job = Job(lab, given["recipe"], given["adapters"], Path(given["folder"]))
    job.folder.mkdir(parents=True, exist_ok=True)
    return import_module(f"ceteris_trainer.{job.recipe['method']}.run").run(job)


if __name__ == "__main__":
    converse(train)
