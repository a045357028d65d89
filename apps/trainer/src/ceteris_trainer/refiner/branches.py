"""Many continuations of one text, in one pass that reads the text once."""

from collections.abc import Sequence

import torch
from transformers import Cache, PreTrainedModel

from ..lab import Refusal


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


def logprobs_of(logits: torch.Tensor, tokens: Sequence[int]) -> torch.Tensor:
    return -torch.nn.functional.cross_entropy(logits, torch.tensor(tokens, device=logits.device), reduction="none")


def check_fits(model: PreTrainedModel, tokens: int) -> None:
    """Nothing is ever cut to fit. A sliding window counts as a limit, since the mask of branches knows of none."""
    config = model.config
    window = getattr(config, "use_sliding_window", True) and getattr(config, "sliding_window", None)
    limit = window or config.max_position_embeddings
    if tokens > limit:
        raise Refusal(
            f"A turn takes {tokens} tokens, and {config.name_or_path} can read {limit}. "
            'Set "recent", which leaves out the oldest talk.'
        )
