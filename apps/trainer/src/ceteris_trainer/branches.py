"""Many continuations of one text, in one pass that reads the text once where the model allows."""

from collections.abc import Sequence

import torch
from transformers import Cache, PreTrainedModel

from .lab import Refusal
from .network import Network


def mask_of(model: PreTrainedModel, owners: Sequence[int], new: int) -> torch.Tensor:
    """For the last `new` tokens. Each attends to the earlier ones of its own branch, and of the trunk, which is 0."""
    weights = next(model.parameters())
    every = torch.tensor(owners, device=weights.device)
    visible = ((every == 0) | (every == every[-new:, None])).tril(len(owners) - new)
    return weights.new_zeros(visible.shape).masked_fill(~visible, torch.finfo(weights.dtype).min)[None, None]


def branch_logits(
    model: PreTrainedModel, trunk: Sequence[int], branches: Sequence[Sequence[int]], cache: Cache | None = None
) -> list[torch.Tensor]:
    """
    For each branch, the logits that predict its tokens. The branches stand in a row after the trunk, and each is given
    the positions and the attention that it would have alone. `cache` holds what comes before the trunk, and is kept.
    """
    device = next(model.parameters()).device
    past = cache.get_seq_length() if cache else 0
    # A branch's last token predicts nothing that is wanted.
    fed = [branch[:-1] for branch in branches]
    tokens = [*trunk, *(token for branch in fed for token in branch)]
    positions = [*range(len(trunk)), *(len(trunk) + at for branch in fed for at in range(len(branch)))]
    owners = [0] * (past + len(trunk)) + [number for number, each in enumerate(fed, 1) for _ in each]
    logits = model(
        input_ids=torch.tensor([tokens], device=device),
        position_ids=torch.tensor([positions], device=device) + past,
        attention_mask=mask_of(model, owners, len(tokens)),
        past_key_values=cache,
        use_cache=cache is not None,
        logits_to_keep=len(tokens) - len(trunk) + 1,
    ).logits[0]
    if cache:
        cache.crop(-len(tokens))
    first, *rest = logits.float().split([1, *map(len, fed)])
    return [torch.cat([first, own]) for own in rest]


def row_logits(model: PreTrainedModel, trunk: Sequence[int], branches: Sequence[Sequence[int]]) -> list[torch.Tensor]:
    """`branch_logits` for any model, with a row for each branch. The padding comes last, so no token sees it."""
    longest = max(map(len, branches))
    rows = [[*trunk, *branch[:-1], *[0] * (longest - len(branch))] for branch in branches]
    tokens = torch.tensor(rows, device=next(model.parameters()).device)
    logits = model(input_ids=tokens, use_cache=False, logits_to_keep=longest).logits[:, -longest:].float()
    return [own[: len(branch)] for own, branch in zip(logits, branches, strict=True)]


def logprobs_of(logits: torch.Tensor, tokens: Sequence[int]) -> torch.Tensor:
    return -torch.nn.functional.cross_entropy(logits, torch.tensor(tokens, device=logits.device), reduction="none")


def check_fits(network: Network, tokens: int) -> None:
    """Nothing is ever cut to fit."""
    if tokens > network.context:
        raise Refusal(
            f"A turn takes {tokens} tokens, and {network.model.name_or_path} can read {network.context}. "
            'Set "recent", which leaves out the oldest talk.'
        )


def shares(network: Network, tokens: int) -> bool:
    """Whether texts of this length can be read as branches, whose mask knows of no sliding window."""
    window = getattr(network.config, "use_sliding_window", True) and network.setting("sliding_window")
    return network.branches and tokens <= (window or tokens)


def continuation_logits(
    network: Network, model: PreTrainedModel, trunk: Sequence[int], branches: Sequence[Sequence[int]]
) -> list[torch.Tensor]:
    """In the faster way that the model allows. `model` is the network's own, or a wrapper round it."""
    logits_of = branch_logits if shares(network, len(trunk) + max(map(len, branches))) else row_logits
    return logits_of(model, trunk, branches)
