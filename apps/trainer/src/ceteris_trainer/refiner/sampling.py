"""Candidates from the refiner."""

from collections.abc import Iterator, Sequence

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from ..branches import check_fits, mask_of, shares
from ..network import Network
from ..reading import LoneReading


def prompt_tokens(tokenizer: PreTrainedTokenizerBase, messages: Sequence[dict[str, str]]) -> list[int]:
    return list(tokenizer.apply_chat_template(list(messages), add_generation_prompt=True, return_dict=False))


def spoken(tokenizer: PreTrainedTokenizerBase, tokens: Sequence[int]) -> str:
    """One line, without the quotes that the prompt put round the original. As in play, it is empty if cut off."""
    if tokens[-1] != tokenizer.eos_token_id:
        return ""
    return " ".join(tokenizer.decode(tokens, skip_special_tokens=True).split()).strip(' "')


def as_branches(
    model: PreTrainedModel, prompt: Sequence[int], drawn: list[list[int]], going: list[int]
) -> Iterator[torch.Tensor]:
    """The next logits of the candidates that are still `going`. They share the prompt's cache."""
    output = model(input_ids=torch.tensor([prompt], device=model.device), use_cache=True, logits_to_keep=1)
    yield output.logits[0].expand(len(going), -1)
    owners = [0] * len(prompt)
    while True:
        owners += [at + 1 for at in going]
        yield model(
            input_ids=torch.tensor([[drawn[at][-1] for at in going]], device=model.device),
            position_ids=torch.full((1, len(going)), len(prompt) + len(drawn[going[0]]) - 1, device=model.device),
            attention_mask=mask_of(model, owners, len(going)),
            past_key_values=output.past_key_values,
            use_cache=True,
        ).logits[0]


def each_alone(
    network: Network, prompt: Sequence[int], drawn: list[list[int]], going: list[int]
) -> Iterator[torch.Tensor]:
    reading = LoneReading(network, [[*prompt]] * len(drawn))
    while True:
        yield network.logits(reading.hidden[going])
        reading.feed([tokens[-1:] if at in going else [] for at, tokens in enumerate(drawn)])


@torch.no_grad()
def sample(
    network: Network, prompt: Sequence[int], count: int, *, temperature: float, max_tokens: int, stop: int
) -> list[list[int]]:
    """A candidate that has ended costs no more. Each keeps its `stop` token."""
    check_fits(network, len(prompt) + max_tokens)
    drawn: list[list[int]] = [[] for _ in range(count)]
    going = list(range(count))
    if shares(network, len(prompt) + max_tokens):
        steps = as_branches(network.model, prompt, drawn, going)
    else:
        steps = each_alone(network, prompt, drawn, going)
    while going:
        tokens = torch.multinomial((next(steps).float() / temperature).softmax(-1), 1)[:, 0].tolist()
        for at, token in zip(going, tokens, strict=True):
            drawn[at].append(token)
        # In place, since `steps` reads it.
        going[:] = [at for at in going if drawn[at][-1] != stop and len(drawn[at]) < max_tokens]
    return drawn
