"""Changes an adapter's weights, for the training loops that are our own."""

import torch
from torch import Tensor

from .lab import Json, Refusal


def falling_rate(stage: Json, step: int) -> float:
    """The stage's `learningRate` at its first step, which is 0, and evenly less at each of the rest."""
    return float(stage["learningRate"] * (1 - step / stage["steps"]))


def update(optimizer: torch.optim.Optimizer, rate: float, clip: float, step: int) -> None:
    """Takes the gradient that has been gathered, and clears it. `step` is for the message."""
    (group,) = optimizer.param_groups
    if not torch.nn.utils.clip_grad_norm_(group["params"], clip).isfinite():
        raise Refusal(f"The gradient at step {step} is not finite. Lower learningRate in a new run.")
    group["lr"] = rate
    optimizer.step()
    optimizer.zero_grad()


def restore(weights: dict[str, Tensor], saved: dict[str, Tensor]) -> None:
    for name, own in weights.items():
        own.data.copy_(saved[name])
