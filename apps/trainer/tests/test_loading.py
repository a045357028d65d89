from types import SimpleNamespace

import pytest
import torch
from architectures import small_model
from tiny import save_tiny_model

from ceteris_trainer import loading
from ceteris_trainer.lab import Refusal
from ceteris_trainer.loading import load_adapter, load_model, new_adapter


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


def test_a_model_with_no_chat_template_is_prompted_with_paragraphs_that_end_in_one_line_break(tmp_path):
    (save_tiny_model(tmp_path) / "chat_template.jinja").unlink()
    messages = [{"role": "system", "content": "Rules."}, {"role": "user", "content": "Speak."}]
    assert load_model(str(tmp_path), {})[1].apply_chat_template(messages, tokenize=False) == "Rules.\n\nSpeak.\n"


def test_lora_may_leave_the_lower_layers_alone():
    model = new_adapter(small_model("llama"), "crew", {"rank": 2, "alpha": 2, "layers": 1})
    trained = [name for name, weights in model.named_parameters() if weights.requires_grad]
    assert len(trained) == 7 * 2
    assert all(".layers.3." in name for name in trained)


def test_an_adapter_of_another_model_is_refused(job, tiny_model):
    other = small_model("llama")
    job.save_adapter(new_adapter(other, "crew", {"rank": 2, "alpha": 2}), "crew")
    with pytest.raises(Refusal, match="doesn't fit the model"):
        load_adapter(load_model(tiny_model, {})[0], "crew", str(job.folder / "adapter"))


def test_a_broken_checkpoint_is_reported_and_kept(job):
    (job.folder / "checkpoint.pt").write_text("broken")
    with pytest.raises(Refusal, match="Delete it"):
        job.resume()
    assert (job.folder / "checkpoint.pt").read_text() == "broken"
