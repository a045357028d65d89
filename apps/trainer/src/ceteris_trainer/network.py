"""A model's forward pass over tokens that need not form one line, with logits only where they are asked for."""

from typing import TypeAlias

import torch
from torch import Tensor
from transformers import AttentionInterface, AttentionMaskInterface, DynamicCache, PreTrainedModel
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask

from .lab import Json, Refusal

#: Each layer's keys and values, of the shape (rows, heads, tokens, width).
Past: TypeAlias = list[tuple[Tensor, Tensor]]


def grouped_attention(
    module: torch.nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, **options: Json
) -> tuple[Tensor, None]:
    """Under a mask, Transformers copies the cache for every head that shares it. Here those heads are stacked."""
    rows, heads, count, width = query.shape
    group = heads // key.shape[1]
    if group == 1 or count != (1 if mask is None else mask.shape[2]):
        return sdpa_attention_forward(module, query, key, value, mask, **options)[0], None
    stacked = query.reshape(rows, -1, group * count, width)
    mask = None if mask is None else mask.repeat(1, 1, group, 1)
    mixed = torch.nn.functional.scaled_dot_product_attention(stacked, key, value, mask, scale=options.get("scaling"))
    return mixed.reshape(rows, heads, count, -1).transpose(1, 2).contiguous(), None


AttentionInterface.register("grouped", grouped_attention)
AttentionMaskInterface.register("grouped", sdpa_mask)


class Network:
    """Adapters that are added to the model later take effect here too, since PEFT changes it in place."""

    def __init__(self, model: PreTrainedModel) -> None:
        self.config, self.device, self.dtype = model.config.get_text_config(), model.device, model.dtype
        self.decoder, self.head = model.get_decoder(), model.get_output_embeddings()
        self.context: int = getattr(self.config, "max_position_embeddings", None) or 2**31
        self._check(model)

    def forward(self, tokens: Tensor, positions: Tensor, sees: Tensor, past: Past) -> tuple[Tensor, Past]:
        """
        The last hidden state of each new token, and the cache with them in it. `positions` is of the past tokens and
        then the new ones, and `sees[row, new, any]` says which of all those a new token attends to.
        """
        if int(positions.max()) >= self.context:
            raise Refusal(f"A prompt is longer than the model's context of {self.context} tokens.")
        tokens, positions, sees = tokens.to(self.device), positions.to(self.device), sees.to(self.device)
        cache = DynamicCache()
        for layer, (keys, values) in enumerate(past):
            cache.update(keys, values, layer)
        own = positions[:, -tokens.shape[1] :]
        mask = self._masks(sees, own, positions)
        output = self.decoder(tokens, attention_mask=mask, position_ids=own, past_key_values=cache, use_cache=True)
        return output.last_hidden_state, [(layer.keys, layer.values) for layer in cache.layers]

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
        scale = (getattr(self.config, "logit_scale", None) or 1) / (getattr(self.config, "logits_scaling", None) or 1)
        cap = getattr(self.config, "final_logit_softcapping", None)
        logits = logits if scale == 1 else logits * scale
        return cap * torch.tanh(logits / cap) if cap else logits

    def _masks(self, sees: Tensor, own: Tensor, positions: Tensor) -> Tensor | dict[str, Tensor]:
        def additive(allowed: Tensor) -> Tensor:
            zeros = torch.zeros(allowed.shape, dtype=self.dtype, device=self.device)
            return zeros.masked_fill(~allowed, torch.finfo(self.dtype).min)[:, None]

        window = getattr(self.config, "sliding_window", None)
        kinds = getattr(self.config, "layer_types", None)
        if not window or (kinds and "sliding_attention" not in kinds):
            return additive(sees)
        near = additive(sees & (positions[:, None, :] > own[:, :, None] - window))
        return {"full_attention": additive(sees), "sliding_attention": near} if kinds else near

    @torch.no_grad()
    def _check(self, model: PreTrainedModel) -> None:
        """A model that ignored the mask or the positions would learn from questions that it was never asked."""
        refusal = Refusal(
            f'model: "{model.name_or_path}" ({self.config.model_type}) can\'t read several continuations of one text '
            "at once, as the trainer needs. Use a transformer with attention in every layer."
        )
        expected = model(torch.tensor([[11, 12, 15]], device=self.device)).logits[0, -1].float().softmax(-1)
        if self.config._attn_implementation == "sdpa":
            model.set_attn_implementation("grouped")

        def beside(other: int) -> Tensor:
            sees = torch.tensor([[[1, 1, 1, 0], [1, 1, 0, 1]]], dtype=torch.bool)
            past = self.line([11, 12])[1]
            return self.forward(torch.tensor([[other, 15]]), torch.tensor([[0, 1, 2, 2]]), sees, past)[0][0, -1]

        try:
            first, second = beside(13), beside(14)
        except (AttributeError, IndexError, RuntimeError, TypeError, ValueError) as error:
            raise refusal from error
        distance = (self.logits(first).softmax(-1) - expected).abs().sum() / 2
        if not torch.allclose(first, second, rtol=0.02, atol=1e-3) or distance > 0.15:
            raise refusal
