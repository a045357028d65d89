"""The terms of the objective, each for single tokens or turns."""

from collections.abc import Sequence

import torch
from torch import Tensor


def advantages(rewards: Sequence[float], values: Sequence[float], gamma: float, lambda_: float) -> list[float]:
    """Generalized advantage estimation over one seat's turns. Nothing follows the last."""
    estimates, ahead, next_value = [], 0.0, 0.0
    for reward, value in zip(reversed(rewards), reversed(values), strict=True):
        ahead = reward + gamma * next_value - value + gamma * lambda_ * ahead
        estimates.append(ahead)
        next_value = value
    return estimates[::-1]


def clipped_loss(log_chance: Tensor, old_log_chance: Tensor, advantage: Tensor, clip: float) -> Tensor:
    ratio = (log_chance - old_log_chance).exp()
    return -torch.minimum(ratio * advantage, ratio.clamp(1 - clip, 1 + clip) * advantage)


def entropy(log_chances: Tensor) -> Tensor:
    return -(log_chances.exp() * log_chances).sum(-1)


def divergence(log_chances: Tensor, base_log_chances: Tensor) -> Tensor:
    """KL of the policy from another: exact, over every legal token."""
    return (log_chances.exp() * (log_chances - base_log_chances)).sum(-1)


def surprise(log_chances: Tensor, wanted: Sequence[int]) -> Tensor:
    """The listening loss of surveys, and the world-model loss of observed tokens."""
    return -log_chances[range(len(wanted)), list(wanted)]


def value_loss(value: Tensor, target: Tensor) -> Tensor:
    return (value - target) ** 2 / 2
