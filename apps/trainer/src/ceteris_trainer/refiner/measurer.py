"""The reward of a candidate, from the log-probabilities of a frozen model that plays the follower."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias, TypedDict

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from ..branches import branch_logits, check_fits, logprobs_of, row_logits, shares
from ..lab import Refusal
from ..network import Network
from ..reading import shared_length

#: The context's tokens, and each reply's.
Encoded: TypeAlias = tuple[list[int], list[list[int]]]


class Target(TypedDict):
    """The follower's context on either side of the candidate, and the replies to score."""

    before: str
    after: str
    wanted: list[str]
    unwanted: list[str]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def encode(tokenizer: PreTrainedTokenizerBase, target: Target, candidate: str) -> Encoded:
    """Whole texts are tokenized, as a server would tokenize them."""
    context = target["before"] + quoted(candidate) + target["after"]
    texts = [context, *(f"{context} {quoted(reply)}" for reply in target["wanted"] + target["unwanted"])]
    tokens, *whole = tokenizer(texts)["input_ids"]
    if any(each[: len(tokens)] != tokens for each in whole):
        raise Refusal("The measurer's tokenizer joins a reply to its context, so the reply can't be scored.")
    return tokens, [each[len(tokens) :] for each in whole]


def reward_from(target: Target, logprobs: Sequence[torch.Tensor]) -> float:
    means = [each.mean().item() for each in logprobs]
    reward: float = sum(means[: len(target["wanted"])]) - sum(means[len(target["wanted"]) :])
    if not math.isfinite(reward):
        raise ValueError("The measurer gave a log-probability that is not a finite number.")
    return reward


def sharing_logits(model: PreTrainedModel, encoded: Sequence[Encoded]) -> Iterator[list[torch.Tensor]]:
    """What the candidates share is read once, and each candidate once for all its replies."""
    first = encoded[0][0]
    shared = first[: min(shared_length(first, context[:-1]) for context, _ in encoded)]
    start = torch.tensor([shared], device=model.device)
    cache = model(input_ids=start, use_cache=True, logits_to_keep=1).past_key_values
    for context, replies in encoded:
        yield branch_logits(model, context[len(shared) :], replies, cache)


def rewards(
    network: Network, tokenizer: PreTrainedTokenizerBase, target: Target, candidates: Sequence[str]
) -> list[float]:
    encoded = {candidate: encode(tokenizer, target, candidate) for candidate in candidates}
    longest = max(len(context) + max(map(len, replies)) for context, replies in encoded.values())
    check_fits(network, longest)
    with torch.inference_mode():
        if shares(network, longest):
            logits = sharing_logits(network.model, list(encoded.values()))
        else:
            logits = (row_logits(network.model, context, replies) for context, replies in encoded.values())
        found = {
            candidate: reward_from(target, list(map(logprobs_of, own, replies)))
            for (candidate, (_, replies)), own in zip(encoded.items(), logits, strict=True)
        }
    return [found[candidate] for candidate in candidates]
