import pytest
import torch
from architectures import LINES, largest_error, small_model

from ceteris_trainer.lab import Refusal
from ceteris_trainer.loading import load_model, new_adapter
from ceteris_trainer.trials import network_of


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("gpt2", {}),
        ("qwen2", {}),
        ("mistral", {}),
        ("gemma2", {"final_logit_softcapping": 2.0}),
        ("granite", {"logits_scaling": 4.0}),
        ("hyperclovax", {"logits_scaling": 4.0}),
        ("phimoe", {}),
        ("gemma3n_text", {}),
    ],
)
def test_a_transformer_is_read_as_a_tree_with_its_own_logits(kind, changes):
    network, error = largest_error(small_model(kind, **changes))
    assert network.branches
    assert error < 1e-3


@pytest.mark.parametrize("kind", ["rwkv", "mamba", "lfm2", "qwen3_5_text", "gpt_neo", "mpt", "bloom", "llama4_text"])
def test_any_other_model_is_read_alone_from_its_own_state(kind):
    network, error = largest_error(small_model(kind))
    assert (network.branches, network.resumes) == (False, True)
    assert error < 1e-3


def test_a_model_that_keeps_no_state_is_read_afresh_for_each_token():
    network, error = largest_error(small_model("openai-gpt"))
    assert (network.branches, network.resumes) == (False, False)
    assert error < 1e-3


def test_a_model_that_sees_ahead_is_refused():
    with pytest.raises(Refusal, match="isn't causal"):
        network_of(small_model("bert", is_decoder=False))


def test_a_model_that_does_something_unknown_to_its_logits_is_refused():
    model = small_model("llama")
    model.register_forward_hook(lambda _model, _given, output: setattr(output, "logits", output.logits.clamp(-9, 9)))
    with pytest.raises(Refusal, match="one linear map"):
        network_of(model)


def test_rwkv_with_an_adapter_gives_the_same_logits_in_training_as_in_play(tiny_models, tmp_path):
    small_model("rwkv", rescale_every=2).save_pretrained(tmp_path)
    load_model(tiny_models["llama"], {})[1].save_pretrained(tmp_path)
    model = new_adapter(load_model(str(tmp_path), {"precision": "float32"})[0], "crew", {"rank": 2, "alpha": 2})
    for weights in filter(lambda each: each.requires_grad, model.parameters()):
        weights.data.normal_(std=0.2)
    playing, training = (model.train(mode)(torch.tensor(LINES[:1])).logits for mode in (False, True))
    torch.testing.assert_close(playing, training, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("leak", [0, 0.5])
def test_the_trial_finds_a_leak_between_branches_that_no_setting_tells_of(dtype, leak):
    model = small_model("llama").to(dtype)

    def mix_in_the_token_before(_module, _given, output):
        return output + leak * torch.nn.functional.pad(output, (0, 0, 1, -1))

    model.model.layers[0].mlp.register_forward_hook(mix_in_the_token_before)
    assert network_of(model).branches == (not leak)
