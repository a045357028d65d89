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
def tiny_models(tmp_path_factory) -> dict[str, str]:
    return {kind: str(save_tiny_model(tmp_path_factory.mktemp(kind), kind)) for kind in ("llama", "lfm2")}


@pytest.fixture(scope="session", params=["llama", "lfm2"])
def tiny_model(tiny_models, request) -> str:
    """One that is read as a tree, and one whose convolution rules that out."""
    return tiny_models[request.param]


@pytest.fixture
def job(tiny_model, tmp_path: Path) -> Job:
    recipe = {"model": tiny_model, "seed": 1, "precision": "float32", "device": "cpu", "batch": 8, "messageTokens": 6}
    return Job(RecordingLab(), recipe, {}, tmp_path)
