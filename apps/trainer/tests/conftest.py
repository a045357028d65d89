"""A tiny model with random weights, so that no test needs the network."""

from pathlib import Path

import pytest
import torch
from tiny import save_tiny_model

from ceteris_trainer.job import Job

torch.set_num_threads(1)


class RecordingLab:
    def __init__(self):
        self.asked = []

    def ask(self, what, /, **request):
        self.asked.append((what, request))

    def activity(self, text):
        pass


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory) -> str:
    return str(save_tiny_model(tmp_path_factory.mktemp("model")))


@pytest.fixture
def job(tiny_model, tmp_path: Path) -> Job:
    recipe = {"model": tiny_model, "seed": 1, "precision": "float32", "device": "cpu", "batch": 8, "messageTokens": 6}
    return Job(RecordingLab(), recipe, {}, tmp_path)
