from types import SimpleNamespace

import pytest
import torch
import transformers

from ceteris_trainer import loading
from ceteris_trainer.lab import Refusal
from ceteris_trainer.listener.tree import grow
from ceteris_trainer.loading import load_adapter, load_model, new_adapter
from ceteris_trainer.network import Network

SIZE = {"vocab_size": 64, "hidden_size": 32, "num_hidden_layers": 2, "initializer_range": 0.2}
ATTENTION = {**SIZE, "intermediate_size": 64, "num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 8}


def test_a_folder_with_no_model_is_refused_by_name(tmp_path):
    with pytest.raises(Refusal, match=f'model: "{tmp_path}" can\'t be loaded'):
        load_model(str(tmp_path), {})


def test_a_model_that_would_not_fit_is_refused_before_it_is_loaded(tiny_model, monkeypatch):
    monkeypatch.setattr(loading.psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(Refusal, match="too little memory"):
        load_model(tiny_model, {"device": "cpu"})


def test_a_device_that_is_not_there_is_refused(tiny_model, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(Refusal, match='no "cuda" device'):
        load_model(tiny_model, {"device": "cuda"})


def test_lora_may_leave_the_lower_layers_alone(tiny_model):
    model = new_adapter(load_model(tiny_model, {})[0], "crew", {"rank": 2, "alpha": 2, "layers": 1})
    trained = [name for name, weights in model.named_parameters() if weights.requires_grad]
    assert len(trained) == 7 * 2
    assert all(".layers.1." in name for name in trained)


def test_an_adapter_of_another_model_is_refused(job, tiny_model):
    other = transformers.LlamaForCausalLM(transformers.LlamaConfig(**{**ATTENTION, "hidden_size": 16}))
    job.save_adapter(new_adapter(other, "crew", {"rank": 2, "alpha": 2}), "crew")
    with pytest.raises(Refusal, match="doesn't fit the model"):
        load_adapter(load_model(tiny_model, {})[0], "crew", str(job.folder / "adapter"))


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("gpt2", {**SIZE, "num_attention_heads": 4}),
        ("qwen2", ATTENTION),
        ("mistral", {**ATTENTION, "sliding_window": 3}),
        ("gemma2", {**ATTENTION, "sliding_window": 3, "final_logit_softcapping": 2.0}),
    ],
)
def test_a_tree_gives_each_architecture_its_own_logits(kind, settings):
    model = transformers.AutoModelForCausalLM.from_config(transformers.AutoConfig.for_model(kind, **settings)).eval()
    lines = [[5, 6, 7, 8, 9, 10], [5, 6, 7, 20, 21], [5, 6, 7, 8, 9, 30, 31]]
    expected = [model(torch.tensor([line])).logits[0, -1] for line in lines]
    network, tree = Network(model), grow(lines, 2)
    hidden = tree.read(network, network.line([5, 6])[1])
    for path, logits in zip(tree.paths, expected, strict=True):
        torch.testing.assert_close(network.logits(hidden[path[-1]]), logits, atol=1e-4, rtol=1e-4)


def test_a_recurrent_model_is_refused():
    model = transformers.RwkvForCausalLM(transformers.RwkvConfig(vocab_size=64, hidden_size=32, num_hidden_layers=2))
    with pytest.raises(Refusal, match="attention in every layer"):
        Network(model.eval())


def test_a_broken_checkpoint_is_reported_and_kept(job):
    (job.folder / "checkpoint.pt").write_text("broken")
    with pytest.raises(Refusal, match="Delete it"):
        job.resume()
    assert (job.folder / "checkpoint.pt").read_text() == "broken"
