"""Tries a model on a few tokens, to find which short cuts give the very numbers of its own pass."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor
from transformers import PreTrainedModel

from .lab import Refusal
from .network import Network

TEXT = [11, 12, 15, 16]
OTHER = list(range(20, 52))
#: What a model raises when it is asked for something that it wasn't built for.
UNFIT = (AssertionError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


def passes(trial: Callable[[Network], bool], network: Network) -> bool:
    try:
        return trial(network)
    except torch.OutOfMemoryError:
        raise
    except UNFIT:
        return False


def agree(network: Network, found: Tensor, expected: Tensor, in_half: float = 0.2) -> bool:
    """Up to rounding. In half precision that adds up over the layers, unless the same sums are taken on both sides."""
    tolerance = 1e-3 if network.dtype == torch.float32 else in_half
    return bool((found.float() - expected.float()).norm() <= tolerance * expected.float().norm())


def is_causal(network: Network) -> bool:
    first, second = (network.alone(TEXT + rest)[: len(TEXT)] for rest in (OTHER[:16], OTHER[16:]))
    return agree(network, first, second)


def fits_head(network: Network) -> bool:
    """Sets the scale of the logits, which some architectures multiply by their setting and others divide."""
    # At this size a cap on the logits shows.
    hidden = network.alone(TEXT) * 16
    with network.head.register_forward_pre_hook(lambda _head, _given: (hidden[None],)):
        expected = network.model(torch.tensor([TEXT], device=network.device), use_cache=False).logits[0]
    setting = network.setting("logit_scale", "logits_scaling", "lm_head_multiplier") or 1
    for scale in (setting, 1 / setting, 1):
        network.scale = scale
        if agree(network, network.logits(hidden), expected, 0.02):
            return True
    return False


def can_resume(network: Network) -> bool:
    state = network.resume(TEXT[:2], {})[1]
    # A model that keeps its state in its layers loses it here.
    network.resume(OTHER, {})
    return bool(state) and agree(network, network.resume(TEXT[2:], state)[0], network.alone(TEXT)[-1])


def behind(network: Network, branch: list[int]) -> Tensor:
    """The hidden state of the text's last token, when another branch stands between it and the rest."""
    stem, count = len(TEXT) - 1, len(branch) + 1
    sees = torch.ones(1, count, stem + count, dtype=torch.bool).tril(stem)
    sees[0, -1, stem:-1] = False
    positions = torch.tensor([[*range(stem + len(branch)), stem]])
    return network.forward(torch.tensor([[*branch, TEXT[-1]]]), positions, sees, network.line(TEXT[:-1])[1])[0][0, -1]


def can_branch(network: Network) -> bool:
    """A model that ignored the mask or the positions would learn from questions that it was never asked."""
    kinds = set(network.setting("layer_types") or [])
    # Older models have windows of their own, which are wider than any trial and count a token's place in the row.
    if not network.model.is_backend_compatible() or not kinds <= {"full_attention", "sliding_attention"}:
        return False
    expected = network.alone(TEXT)[-1]
    if network.config._attn_implementation == "sdpa":
        network.model.set_attn_implementation("grouped")
    first, second = behind(network, OTHER), behind(network, OTHER[::-1])
    return agree(network, first, second, 0.02) and agree(network, first, expected)


@contextmanager
def narrow_window(network: Network) -> Iterator[None]:
    """So that a short text slides out of it."""
    if window := network.setting("sliding_window"):
        network.config.sliding_window = len(TEXT) - 1
    yield
    if window:
        network.config.sliding_window = window


@torch.no_grad()
def network_of(model: PreTrainedModel) -> Network:
    network, named = Network(model), f'model: "{model.name_or_path}" ({model.config.model_type})'
    if not passes(fits_head, network):
        raise Refusal(f"{named} doesn't get its logits from one linear map of a text's hidden states.")
    if not is_causal(network):
        raise Refusal(f"{named} isn't causal: what it makes of a token depends on those that follow.")
    attention = network.config._attn_implementation
    with narrow_window(network):
        network.resumes = passes(can_resume, network)
        network.branches = passes(can_branch, network)
    if not network.branches and attention == "sdpa":
        model.set_attn_implementation(attention)
    return network
