"""Small models of any architecture, with random weights, and how far our ways of reading are from their own."""

import torch
from transformers import AutoConfig, AutoModelForCausalLM

from ceteris_trainer.listener.tree import Lines, read_all
from ceteris_trainer.loading import new_adapter
from ceteris_trainer.reading import Memory, read
from ceteris_trainer.trials import network_of

#: Each architecture takes the settings that it knows. The windows are shorter than the texts below.
SMALL = {
    **dict.fromkeys(["hidden_size", "intermediate_size", "ffn_dim", "word_embed_proj_dim", "lru_width"], 64),
    **dict.fromkeys(["moe_intermediate_size", "shared_expert_intermediate_size"], 32),
    **dict.fromkeys(["num_hidden_layers", "num_attention_heads", "num_experts", "num_local_experts"], 4),
    **dict.fromkeys(["head_dim", "kv_lora_rank", "q_lora_rank", "qk_rope_head_dim", "v_head_dim", "mamba_d_head"], 16),
    **dict.fromkeys(["rotary_dim", "qk_nope_head_dim", "mamba_n_heads", "mamba_d_state", "mamba_chunk_size"], 8),
    **dict.fromkeys(["sliding_window", "window_size", "attention_chunk_size", "attention_window_size"], 40),
    **dict.fromkeys(["vocab_size", "vocab_size_per_layer_input"], 500),
    **{"num_key_value_heads": 2, "n_routed_experts": 4, "num_experts_per_tok": 2, "n_group": 1, "topk_group": 1},
    **{"hidden_size_per_layer_input": 8, "num_kv_shared_layers": 0, "attention_hidden_size": 64},
    **{"mamba_d_ssm": 128, "chunk_size": 8, "initializer_range": 0.1, "is_decoder": True},
    **{"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 1},
}
PARTICULAR = {
    "gpt_neo": {"attention_types": [[["global", "local"], 2]]},
    "jamba": {"attn_layer_period": 2, "attn_layer_offset": 1},
    **{kind: {"layer_types": ["conv", "full_attention"] * 2} for kind in ("lfm2", "lfm2_moe")},
    "mamba2": {"num_heads": 8, "n_groups": 1},
}
STEM = [5 + at * 7 % 80 for at in range(45)]
LINES = [[*STEM, *range(100, 115)], [*STEM, *range(200, 209)], [*STEM[:30], *range(300, 320)]]


def small_model(kind, **changes):
    shape = type(AutoConfig.for_model(kind).get_text_config())
    usual = {*vars(shape()), *shape.attribute_map}
    known = {key for key in SMALL if key in usual and not isinstance(getattr(shape, key, None), property)}
    settings = {key: SMALL[key] for key in known} | ({"num_key_value_heads": 4} if "kv_lora_rank" in known else {})
    config = shape(**settings | PARTICULAR.get(kind, {}) | changes)
    with torch.device("meta"):
        if AutoModelForCausalLM.from_config(config).num_parameters() > 2e7:
            raise ValueError(f"{kind} has sizes of its own.")
    torch.manual_seed(0)
    return AutoModelForCausalLM.from_config(config, dtype=torch.float32).eval().requires_grad_(False)


@torch.no_grad()
def own_chances(model):
    return torch.stack([model(torch.tensor([line]), use_cache=False).logits[0, -1].log_softmax(-1) for line in LINES])


@torch.no_grad()
def largest_error(model):
    """The network, and its worst log-probability in a tree and in a rollout, under an adapter that is not zero."""
    network = network_of(model)
    adapted = new_adapter(model, "crew", {"rank": 2, "alpha": 2})
    for weights in filter(lambda each: each.requires_grad, adapted.parameters()):
        weights.normal_(std=0.05)
    ((_, tree, hidden),) = read_all(network, [Lines("", LINES, 10)])
    reading = read(network, [Memory()] * len(LINES), [line[:-3] for line in LINES])
    reading.feed([line[-3:-1] for line in LINES])
    reading.feed([line[-1:] for line in LINES])
    found = network.logits(torch.stack([hidden[[path[-1] for path in tree.paths]], reading.hidden]))
    return network, float((found.log_softmax(-1) - own_chances(model)).abs().max())
