"""A model's forward passes, over a tree of tokens or one line, with logits only where they are asked for."""

from typing import TypeAlias

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface, DynamicCache, PreTrainedModel
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

from .lab import Json, Refusal

#: Each layer's keys and values, of the shape (rows, heads, tokens, width).
Past: TypeAlias = list[tuple[Tensor, Tensor]]
#: The names under which models take and give back what they keep of a text.
STATES = ("past_key_values", "cache_params", "state")
#: More than a reading asks for.
EXACT_TOKENS = 32
#: Plain attention keeps a score for each head and pair of tokens until the backward pass.
MOST_PLAIN_SCORES = 2**24


def grouped_attention(
    module: torch.nn.Module, query: Tensor, key: Tensor, value: Tensor, attention_mask: Tensor | None, **options: Json
) -> tuple[Tensor, None]:
    """Under a mask, Transformers copies the cache for every head that shares it. Here those heads are stacked."""
    rows, heads, count, width = query.shape
    group, mask = heads // key.shape[1], attention_mask
    if group == 1 or count != (1 if mask is None else mask.shape[2]):
        return sdpa_attention_forward(module, query, key, value, mask, **options)[0], None
    stacked = query.reshape(rows, -1, group * count, width)
    mask = None if mask is None else mask.repeat(1, 1, group, 1)
    scale, is_small = options.get("scaling") or width**-0.5, rows * heads * count * key.shape[2] <= MOST_PLAIN_SCORES
    if getattr(module, "plain_attention", False) and is_small and mask is not None and mask.is_floating_point():
        mixed = (stacked * scale @ key.mT + mask).softmax(-1) @ value
    else:
        mixed = torch.nn.functional.scaled_dot_product_attention(stacked, key, value, mask, scale=scale)
    return mixed.reshape(rows, heads, count, -1).transpose(1, 2).contiguous(), None


def use_plain_attention(model: PreTrainedModel) -> None:
    """
    On a CPU, PyTorch's own attention leaves the instructions for bfloat16 unused. Plain products use them, and round
    the scores as Transformers' eager attention does. That will do for playing and learning, but not for a reading.
    """
    for module in model.modules():
        module.plain_attention = model.device.type == "cpu" and model.dtype == torch.bfloat16


AttentionInterface.register("grouped", grouped_attention)
AttentionMaskInterface.register("grouped", sdpa_mask)


class Network:
    """
    Made by `trials.network_of`, which finds out what holds for the model. Adapters that are added to the model later
    take effect here too, since PEFT changes it in place.
    """

    def __init__(self, model: PreTrainedModel) -> None:
        self.config, self.device, self.dtype = model.config.get_text_config(), model.device, model.dtype
        self.model, self.decoder, self.head = model, model.get_decoder(), model.get_output_embeddings()
        limit = self.setting("max_position_embeddings", "max_seq_len")
        # RWKV has no positions, and its figure is only the length that it was trained on.
        self.context: int = limit if limit and limit > 0 and self.config.model_type != "rwkv" else 2**31
        self.cap = self.setting("final_logit_softcapping", "logits_soft_cap", "output_logit_soft_cap")
        #: What the head's output is multiplied by.
        self.scale = 1.0
        #: Whether `forward` and `line` hold for this model. Otherwise each text must be read `alone`.
        self.branches = False
        #: Whether `resume` does.
        self.resumes = False

    def setting(self, *names: str) -> Json:
        """Architectures have different names for one thing."""
        return next(filter(None, (getattr(self.config, name, None) for name in names)), None)

    def check_fits(self, tokens: int) -> None:
        if tokens > self.context:
            raise Refusal(f"A prompt is longer than the model's context of {self.context} tokens.")

    def _own_pass(self, tokens: list[int], **options: object) -> tuple[Tensor, Json]:
        """Takes the hidden states on their way into the head, which is left only the last to work on."""
        taken: list[Tensor] = []

        def take(_head: torch.nn.Module, given: tuple[Tensor]) -> tuple[Tensor]:
            taken.append(given[0])
            return (given[0][:, -1:],)

        with self.head.register_forward_pre_hook(take):
            output = self.model(torch.tensor([tokens], device=self.device), **options)
        return taken[0][0], output

    def alone(self, tokens: list[int]) -> Tensor:
        """The last hidden state of each token, by the model's own pass, which holds for any architecture."""
        self.check_fits(len(tokens))
        return self._own_pass(tokens, use_cache=False)[0]

    def resume(self, tokens: list[int], state: Json) -> tuple[Tensor, Json]:
        """The last token's hidden state, and the model's own state after it. The one that was given is used up."""
        # Some recurrent layers forget their state when they are given several tokens.
        for piece in [[token] for token in tokens] if state else [tokens]:
            hidden, output = self._own_pass(piece, use_cache=True, **state)
            state = {name: output[name] for name in STATES if name in output}
        return hidden[-1], state

    def forward(self, tokens: Tensor, positions: Tensor, sees: Tensor, past: Past) -> tuple[Tensor, Past]:
        """
        The last hidden state of each new token, and the cache with them in it. `positions` is of the past tokens and
        then the new ones, and `sees[row, new, any]` says which of all those a new token attends to.
        """
        cache = DynamicCache()
        for layer, (keys, values) in enumerate(past):
            cache.update(keys, values, layer)
        return self.over(cache, tokens, positions, sees), [(layer.keys, layer.values) for layer in cache.layers]

    def over(self, cache: DynamicCache, tokens: Tensor, positions: Tensor, sees: Tensor) -> Tensor:
        """`forward`, with the past in a cache of the caller's, to which the new tokens are added."""
        self.check_fits(int(positions.max()) + 1)
        tokens, positions, sees = tokens.to(self.device), positions.to(self.device), sees.to(self.device)
        own = positions[:, -tokens.shape[1] :]
        mask = self._masks(sees, own, positions)
        output = self.decoder(tokens, attention_mask=mask, position_ids=own, past_key_values=cache, use_cache=True)
        return output.last_hidden_state

    def line(self, tokens: list[int]) -> tuple[Tensor, Past]:
        """`forward` for one plain sequence."""
        sees = torch.ones(1, len(tokens), len(tokens), dtype=torch.bool).tril()
        return self.forward(torch.tensor([tokens]), torch.arange(len(tokens))[None], sees, [])

    def logits(self, hidden: Tensor, among: list[int] | None = None) -> Tensor:
        """For all tokens, or only those `among`. These few are in full precision, where bfloat16 would tie them."""
        if among is None:
            logits = self.head(hidden).float()
        else:
            bias = None if self.head.bias is None else self.head.bias[among].float()
            logits = torch.nn.functional.linear(hidden.float(), self.head.weight[among].float(), bias)
        logits = logits if self.scale == 1 else logits * self.scale
        return self.cap * torch.tanh(logits / self.cap) if self.cap else logits

    def next_logits(self, hidden: Tensor) -> Tensor:
        """For all tokens, with each row's likeliest in full precision, since bfloat16 would round a reading."""
        logits = self.logits(hidden)
        if self.dtype != torch.float32:
            likeliest = logits.topk(min(EXACT_TOKENS, logits.shape[1])).indices.unique().tolist()
            logits[:, likeliest] = self.logits(hidden, likeliest)
        return logits

    def _masks(self, sees: Tensor, own: Tensor, positions: Tensor) -> Tensor | dict[str, Tensor]:
        def additive(allowed: Tensor) -> Tensor:
            zeros = torch.zeros(allowed.shape, dtype=self.dtype, device=self.device)
            return zeros.masked_fill(~allowed, torch.finfo(self.dtype).min)[:, None]

        window, kinds = self.setting("sliding_window"), self.setting("layer_types")
        if not window or (kinds and "sliding_attention" not in kinds):
            return additive(sees)
        near = additive(sees & (positions[:, None, :] > own[:, :, None] - window))
        return {"full_attention": additive(sees), "sliding_attention": near} if kinds else near
