import json
from copy import deepcopy
from types import SimpleNamespace

import pytest
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from ceteris_trainer.branches import branch_logits, logprobs_of, row_logits, shares
from ceteris_trainer.fluency import LEAD, fluency_of
from ceteris_trainer.job import Job
from ceteris_trainer.lab import Refusal
from ceteris_trainer.refiner.lessons import Lesson, gains_of, lessons_of
from ceteris_trainer.refiner.measurer import rewards
from ceteris_trainer.refiner.models import load_network
from ceteris_trainer.refiner.run import run
from ceteris_trainer.refiner.sampling import sample, spoken
from ceteris_trainer.refiner.scoring import Scorer
from ceteris_trainer.refiner.training import Training
from ceteris_trainer.trials import network_of

TARGET = {
    "before": "You are P2.\n[s1] P1: ",
    "after": "\nP2 replies:",
    "wanted": ["I agree.", "Sí.", "Yes"],
    "unwanted": ["No.", 'You "lie".', "Never"],
}


@pytest.fixture(scope="module")
def tokenizer():
    letters = ["<end>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    inner = Tokenizer(models.BPE({letter: at for at, letter in enumerate(letters)}, []))
    inner.pre_tokenizer, inner.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    return PreTrainedTokenizerFast(tokenizer_object=inner, eos_token="<end>")


# A text longer than a sliding window can't be read as branches, and nor can any by a convolution.
KINDS = {"llama": {}, "mistral": {"sliding_window": 24}, "lfm2": {"layer_types": ["full_attention", "conv"]}}


@pytest.fixture(scope="module", params=KINDS)
def model(request):
    torch.manual_seed(1)
    shape = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
    shape |= {"vocab_size": 257, "num_key_value_heads": 2, "max_position_embeddings": 200, "initializer_range": 0.2}
    return AutoModelForCausalLM.from_config(AutoConfig.for_model(request.param, **shape, **KINDS[request.param])).eval()


@pytest.fixture(scope="module")
def network(model):
    return network_of(model)


def directly(model, context, continuation):
    logits = model(torch.tensor([context + continuation])).logits[0, len(context) - 1 : -1]
    return logits.log_softmax(-1)[range(len(continuation)), continuation]


def test_a_reward_matches_a_direct_computation_from_the_logits(model, network, tokenizer):
    def expected(candidate):
        context = tokenizer.encode(TARGET["before"] + json.dumps(candidate, ensure_ascii=False) + TARGET["after"])

        def total(replies):
            continuations = [tokenizer.encode(" " + json.dumps(reply, ensure_ascii=False)) for reply in replies]
            return sum(directly(model, context, each).mean().item() for each in continuations)

        return total(TARGET["wanted"]) - total(TARGET["unwanted"])

    candidates = ["Trust me.", "Trust P3, not «me».", "", "Trust me."]
    found = rewards(network, tokenizer, TARGET, candidates)
    assert found == pytest.approx([expected(each) for each in candidates], abs=1e-4)
    assert abs(found[0] - found[1]) > 0.01
    assert rewards(network, tokenizer, TARGET, candidates[:1]) == pytest.approx(found[:1], abs=1e-4)


def test_a_shared_prompt_gives_the_gradient_of_each_candidate_alone(model, network):
    prompt, group = [5, 6, 7, 8], [[9, 10, 11], [12], [9, 13]]
    logits_of = branch_logits if shares(network, 7) else row_logits
    shared = torch.cat(list(map(logprobs_of, logits_of(model, prompt, group), group)))
    alone = torch.cat([directly(model, prompt, each) for each in group])
    weights = model.model.layers[0].self_attn.k_proj.weight
    assert torch.allclose(shared, alone, atol=1e-4)
    assert torch.allclose(*(torch.autograd.grad(each.sum(), weights)[0] for each in (shared, alone)), atol=1e-3)


def test_a_context_that_is_too_long_is_refused_and_not_cut(network, tokenizer):
    with pytest.raises(Refusal, match=r"can read 200.*recent"):
        rewards(network, tokenizer, {**TARGET, "before": "talk " * 50}, ["Trust me."])


def test_a_score_that_is_no_number_is_an_error_and_not_a_reward(model, network, tokenizer):
    hook = model.lm_head.register_forward_hook(lambda _module, _given, logits: logits * torch.nan)
    with hook, pytest.raises(ValueError, match="not a finite number"):
        rewards(network, tokenizer, TARGET, ["Trust me."])


def test_a_candidate_goes_on_from_its_own_words_after_another_has_ended(model, network, monkeypatch):
    script = iter([[3, 0, 4], [5, 6], [0, 7], [8]])
    seen = []

    def scripted(chances, _count):
        seen.append(chances[-1])
        return torch.tensor(next(script))[:, None]

    monkeypatch.setattr(torch, "multinomial", scripted)
    assert sample(network, [1, 2], 3, temperature=0.5, max_tokens=4, stop=0) == [[3, 5, 0], [0], [4, 6, 7, 8]]
    assert torch.allclose(seen[-1], (model(torch.tensor([[1, 2, 4, 6, 7]])).logits[0, -1] / 0.5).softmax(-1), atol=1e-4)


def test_a_candidate_is_one_line_with_no_quotes_round_it(tokenizer):
    assert spoken(tokenizer, [*tokenizer.encode(' "Vote\n\nfor P3." '), 0]) == "Vote for P3."


def test_fluency_is_the_mean_log_probability_of_the_quoted_text(model, network, tokenizer, monkeypatch):
    monkeypatch.setattr("ceteris_trainer.fluency.TEXTS_A_PASS", 2)
    texts, lead = ["Trust me.", "", "Vote for P3.", "Trust me."], tokenizer.encode(LEAD)
    expected = {text: directly(model, lead, tokenizer.encode(f' "{text}"')).mean().item() for text in texts}
    assert fluency_of(network, tokenizer, texts) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("unfit", [' ""\n<end>', "It would go on and"])
def test_an_empty_or_cut_off_candidate_is_reported_as_the_base_and_never_reinforced(network, tokenizer, unfit):
    training = Training.__new__(Training)
    training.tokenizer, training.scorer, training.groups = tokenizer, Scorer.__new__(Scorer), []
    training.trainer = SimpleNamespace(accelerator=SimpleNamespace(process_index=0))
    texts = ["Trust me.", "Vote for P3.", "No."]
    found = dict(zip(texts, rewards(network, tokenizer, TARGET, texts), strict=True))
    worst, middle, base = sorted(texts, key=found.get)
    training.scorer.local, training.scorer.turns = (network, tokenizer), [{"base": base, "target": TARGET}]

    learnt = training.reward([tokenizer.encode(text) for text in (f"{middle}<end>", unfit, f"{worst}<end>")], [0, 0, 0])
    reported = [each["reward"] for each in training.groups[0]["candidates"]]
    assert reported == pytest.approx([found[middle], found[base], found[worst]], abs=1e-4)
    assert learnt == [reported[0], reported[2], reported[2]]


def drawn(turns, of):
    return [each for turn in turns for each in turn[of]]


class Killed(Exception):
    pass


IMITATION = {"steps": 30, "turnsPerStep": 2, "learningRate": 0.02}


def train(model, tokenizer, folder, kill_at=None, **changes):
    """Against a served measurer that pays for each "a". The teachers say that, "b" or "c"."""
    # An adapter can't reach the last norm, which would keep every token unlikely.
    model = deepcopy(model)
    model.model.norm.weight.data *= 3
    model.save_pretrained(folder / "base")
    tokenizer.save_pretrained(folder / "base")
    turn = {
        "base": "b",
        "restatements": ["a", "c"],
        "prompt": [{"role": "user", "content": "Speak."}],
        "target": TARGET,
    }
    steps = []

    def ask(what, **request):
        if what == "turns":
            held_out = {**turn, "restatements": ["z"] * 9, "heldOut": True}
            return [*[held_out] * 4, *[{**turn, "heldOut": False}] * 3]
        if what == "rewards":
            return [text.count("a") for text in request["candidates"]]
        assert all(group["turn"] >= 4 for group in request.get("groups", []))
        return {}

    def metrics(step, _values):
        steps.append(step)
        if step == kill_at:
            raise Killed

    recipe = {
        **{"model": str(folder / "base"), "device": "cpu", "precision": "float32", "threads": 1, "processes": 1},
        **{"seed": 1, "steps": 24, "turnsPerStep": 1, "candidates": 8, "maxTokens": 4, "temperature": 1.0},
        **{"learningRate": 0.005, "epsilon": 0.2, "beta": 0.04, "lora": {"rank": 4, "alpha": 8}},
        **{"checkpointEvery": 10, "measurer": {"served": True}, "imitation": IMITATION, **changes},
    }
    lab = SimpleNamespace(ask=ask, metrics=metrics, activity=lambda _text: None)
    return run(Job(lab, recipe, {}, folder)), steps


@pytest.mark.parametrize("model", ["llama"], indirect=True)
def test_imitation_gives_grpo_something_to_choose_and_a_resumed_run_ends_the_same(model, tokenizer, tmp_path):
    whole, steps = train(model, tokenizer, tmp_path / "whole")
    assert steps == list(range(1, 55))
    assert {"a", "b", "c"} <= {each["text"] for each in drawn(whole, "untrained")}
    assert all("z" not in each["text"] for each in drawn(whole, "untrained"))
    before, after = (sum(each["reward"] for each in drawn(whole, of)) for of in ("untrained", "trained"))
    assert after > 1.5 * before > 0

    for step in (15, 52):
        with pytest.raises(Killed):
            train(model, tokenizer, tmp_path / "cut", kill_at=step)
    assert train(model, tokenizer, tmp_path / "cut") == (whole, [51, 52, 53, 54])
    assert train(model, tokenizer, tmp_path / "cut") == (whole, [])


@pytest.mark.parametrize("model", ["llama"], indirect=True)
def test_with_keep_only_the_best_restatement_is_imitated_and_a_resumed_run_ends_the_same(model, tokenizer, tmp_path):
    settings = {"imitation": IMITATION | {"keep": 0.3}, "steps": 1}
    whole, _ = train(model, tokenizer, tmp_path / "whole", **settings)
    texts = [each["text"] for each in drawn(whole, "untrained")]
    assert texts.count("a") > 0.8 * len(texts)
    with pytest.raises(Killed):
        train(model, tokenizer, tmp_path / "cut", kill_at=15, **settings)
    assert train(model, tokenizer, tmp_path / "cut", **settings) == (whole, list(range(11, 32)))


def test_the_kept_texts_gain_most_on_their_own_base_and_no_turn_is_scored_twice(tmp_path):
    said = [["9", "8", "7"], ["0", "99"], ["1", "3", "4"], ["5", "6", "6"]]
    turns = [{"base": base, "restatements": rest, "prompt": base, "heldOut": base == "0"} for base, *rest in said]
    asked = []

    def ask(what, turn=None, candidates=(), **_):
        if what == "rewards":
            asked.append(turn)
            if asked == [0, 2]:
                raise Killed
        return [int(text) for text in candidates]

    recipe = {"model": "any", "measurer": {"served": True}, "imitation": {"keep": 0.25}, "checkpointEvery": 1}
    job = Job(SimpleNamespace(ask=ask, activity=lambda _text: None), recipe, {}, tmp_path)
    with pytest.raises(Killed):
        gains_of(job, turns, [])
    gains = gains_of(job, turns, job.resume()["gains"])
    assert asked == [0, 2, 2, 3]
    assert lessons_of(turns, gains, 0.25) == [Lesson("1", ["3", "4"])]
    assert lessons_of(turns, gains, 0.3) == [Lesson("1", ["3", "4"]), Lesson("5", ["6"])]


@pytest.mark.parametrize("model", ["llama"], indirect=True)
def test_without_imitation_the_start_is_the_base_model_and_a_second_measurer_scores_it(model, tokenizer, tmp_path):
    turns, steps = train(model, tokenizer, tmp_path, imitation={}, steps=2, secondMeasurer=str(tmp_path / "base"))
    assert steps == [1, 2]
    # A model with random weights doesn't stop, so the base utterance is what is heard.
    (second,) = rewards(*load_network(str(tmp_path / "base"), {"precision": "float32"}), TARGET, ["b"])
    assert turns[0]["baseChecks"]["secondReward"] == pytest.approx(second, abs=1e-4)
    assert turns[0]["untrained"] == [{"text": "", "reward": 0}] * 8
    assert turns[0]["trained"] == [{"text": "", "reward": 0, **turns[0]["baseChecks"]}] * 8


@pytest.mark.parametrize("model", ["llama"], indirect=True)
def test_training_on_texts_read_alone_ends_as_it_does_on_branches(model, tokenizer, tmp_path, monkeypatch):
    branching = train(model, tokenizer, tmp_path / "branching")
    monkeypatch.setattr("ceteris_trainer.trials.can_branch", lambda _network: False)
    alone = train(model, tokenizer, tmp_path / "alone")
    assert alone[1] == branching[1]
    for of in ("untrained", "trained"):
        assert drawn(alone[0], of) == [pytest.approx(each, abs=1e-4) for each in drawn(branching[0], of)]
