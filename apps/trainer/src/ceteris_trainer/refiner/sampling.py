"""Candidates from the refiner."""

from collections.abc import Sequence

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from .branches import check_fits


def prompt_tokens(tokenizer: PreTrainedTokenizerBase, messages: Sequence[dict[str, str]]) -> list[int]:
    return list(tokenizer.apply_chat_template(list(messages), add_generation_prompt=True, return_dict=False))


def spoken(tokenizer: PreTrainedTokenizerBase, tokens: Sequence[int]) -> str:
    """One line, without the quotes that the prompt put round the original. Play cleans candidates in the same way."""
    return " ".join(tokenizer.decode(tokens, skip_special_tokens=True).split()).strip(' "')


def sample(
    model: PreTrainedModel, prompt: Sequence[int], count: int, *, temperature: float, max_tokens: int, stop: int
) -> list[list[int]]:
    """The prompt is read once for all, and a candidate that has ended costs no more. Each keeps its `stop` token."""
    check_fits(model, len(prompt) + max_tokens)
    drawn: list[list[int]] = [[] for _ in range(count)]
    going = list(drawn)
    with torch.no_grad():
        output = model(input_ids=torch.tensor([prompt], device=model.device), use_cache=True, logits_to_keep=1)
        cache, logits = output.past_key_values, output.logits[:, -1].expand(count, -1)
        cache.batch_repeat_interleave(count)
        while True:
            tokens = torch.multinomial((logits.float() / temperature).softmax(-1), 1)
            for candidate, token in zip(going, tokens[:, 0].tolist(), strict=True):
                candidate.append(token)
            kept = [row for row, each in enumerate(going) if each[-1] != stop and len(each) < max_tokens]
            if not kept:
                return drawn
            if len(kept) < len(going):
                cache.batch_select_indices(torch.tensor(kept, device=model.device))
                going = [going[row] for row in kept]
            logits = model(input_ids=tokens[kept], past_key_values=cache, use_cache=True).logits[:, -1]
