"""One model that plays every part, each with its own adapter."""

from contextlib import AbstractContextManager

import torch
from torch import Tensor

from ..job import Job
from ..lab import Json
from ..loading import load_adapter, load_model, new_adapter, using
from ..network import use_plain_attention
from ..trials import network_of
from .turns import Script


class Players:
    def __init__(self, job: Job) -> None:
        job.lab.activity(f"Loading {job.recipe['model']}")
        torch.manual_seed(job.recipe["seed"])
        self.model, tokenizer = load_model(job.recipe["model"], job.recipe)
        self.network = network_of(self.model)
        use_plain_attention(self.model)
        self.script = Script(tokenizer, self.network.head.weight.shape[0])
        #: The adapter that plays each part, or None for the base model.
        self.cast: dict[str, str | None] = {"crew": None, "listener": None, "impostor": None}
        #: The adapter that the KL is from, or None for the base model.
        self.reference: str | None = None
        #: For each adapter that is trained, the weights and then the bias of its value estimate.
        self.critics: dict[str | None, Tensor] = {}

    def add(self, name: str, folder: str | None, lora: Json = None) -> str:
        self.model = load_adapter(self.model, name, folder) if folder else new_adapter(self.model, name, lora)
        return name

    def weights_of(self, adapter: str) -> dict[str, Tensor]:
        return {name: weights for name, weights in self.model.named_parameters() if f".{adapter}." in name}

    def trainable(self, adapter: str) -> dict[str, Tensor]:
        if adapter not in self.critics:
            width = self.network.head.weight.shape[1]
            self.critics[adapter] = torch.zeros(width + 1, device=self.network.device, requires_grad=True)
        return {**self.weights_of(adapter), f"critic.{adapter}": self.critics[adapter]}

    def playing(self, adapter: str | None) -> AbstractContextManager[None]:
        return using(self.model, adapter)

    def values(self, adapter: str | None, hidden: Tensor) -> Tensor:
        critic = self.critics.get(adapter)
        if critic is None:
            return torch.zeros(hidden.shape[:-1])
        # At unit length, a step of the optimizer moves a value about as far in a wide model as in a narrow one.
        return torch.nn.functional.normalize(hidden.float(), dim=-1) @ critic[:-1] + critic[-1]

    def log_chances(self, hidden: Tensor, among: list[int] | None) -> Tensor:
        """The policy over the legal tokens: those `among`, or with None those of a message."""
        logits = self.network.logits(hidden, among)
        if among is None:
            # Not minus infinity, which would make an entropy of zero times infinity.
            logits = logits.masked_fill(self.script.unspeakable.to(logits.device), -1e9)
        return logits.log_softmax(-1)
