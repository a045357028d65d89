"""Candidates from the refiner."""

from collections.abc import Sequence

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from .branches import check_fits, mask_of


def prompt_tokens(tokenizer: PreTrainedTokenizerBase, messages: Sequence[dict[str, str]]) -> list[int]:
    return list(tokenizer.apply_chat_template(list(messages), add_generation_prompt=True, return_dict=False))


def spoken(tokenizer: PreTrainedTokenizerBase, tokens: Sequence[int]) -> str:
    """One line, without the quotes that the prompt put round the original. Play cleans candidates in the same way."""
    return " ".join(tokenizer.decode(tokens, skip_special_tokens=True).split()).strip(' "')


def sample(
    model: PreTrainedModel, prompt: Sequence[int], count: int, *, temperature: float, max_tokens: int, stop: int
) -> list[list[int]]:
    """
    The candidates grow as branches of one prompt, so they share its cache, and one that has ended costs no more.
    Each keeps its `stop` token.
    """
    check_fits(model, len(prompt) + max_tokens)
    drawn: list[list[int]] = [[] for _ in range(count)]
    going, owners = list(range(count)), [0] * len(prompt)
    with torch.no_grad():
        output = model(input_ids=torch.tensor([prompt], device=model.device), use_cache=True, logits_to_keep=1)
        cache, logits = output.past_key_values, output.logits[0].expand(count, -1)
        for position in range(len(prompt), len(prompt) + max_tokens):
            tokens = torch.multinomial((logits.float() / temperature).softmax(-1), 1)[:, 0].tolist()
            for at, token in zip(going, tokens, strict=True):
                drawn[at].append(token)
            going = [at for at in going if drawn[at][-1] != stop and len(drawn[at]) < max_tokens]
            if not going:
                break
            owners += [at + 1 for at in going]
            logits = model(
                input_ids=torch.tensor([[drawn[at][-1] for at in going]], device=model.device),
                position_ids=torch.full((1, len(going)), position, device=model.device),
                attention_mask=mask_of(model, owners, len(going)),
                past_key_values=cache,
                use_cache=True,
            ).logits[0]
    return drawn
