"""How well words read to a model that was not trained on them."""

from collections.abc import Iterable

import torch
from transformers import PreTrainedTokenizerBase

from .branches import continuation_logits, logprobs_of
from .network import Network

LEAD = "During the game, one of the players said:"
TEXTS_A_PASS = 16


@torch.no_grad()
def fluency_of(network: Network, tokenizer: PreTrainedTokenizerBase, texts: Iterable[str]) -> dict[str, float]:
    """Each text's mean log-probability per token. Its closing quote counts, so one that breaks off pays for that."""
    lead, distinct = tokenizer(LEAD)["input_ids"], sorted(set(texts))
    found = {}
    for first in range(0, len(distinct), TEXTS_A_PASS):
        some = distinct[first : first + TEXTS_A_PASS]
        quoted = tokenizer([f' "{text}"' for text in some], add_special_tokens=False)["input_ids"]
        logits = continuation_logits(network, network.model, lead, quoted)
        for text, own, tokens in zip(some, logits, quoted, strict=True):
            found[text] = logprobs_of(own, tokens).mean().item()
    return found
