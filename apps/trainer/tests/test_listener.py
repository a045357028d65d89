"""The fast paths against plain passes of the model over one sequence at a time."""

from statistics import fmean

import pytest
import torch

from ceteris_trainer.listener.learning import Objective, believe, estimate_advantages, lines_of
from ceteris_trainer.listener.players import Players
from ceteris_trainer.listener.rollout import Life, Rollout
from ceteris_trainer.listener.tree import read_all

PPO = {"clip": 0.2, "entropy": 0.01, "value": 1, "speechTokens": 0.2, "gamma": 0.5, "lambda": 1}
WEIGHTS = {"kl": 0.05, "listening": 3, "worldModel": 1}
QUESTIONS = [
    ("action", ["task", "kill P2", "kill P3", "wait"]),
    ("message", None),
    ("target", ["P2", "P3", "skip"]),
]


def query(seat, moment, field, options):
    # Each seat's history has its own length, so that a batch is padded.
    history = "\n".join([f"You are P{seat}.", *[f"Tick {tick}, galley{'!' * 9 * seat}." for tick in range(moment + 1)]])
    asked = {"history": history, "question": "\nWhat do you do?", "field": field, "options": options}
    return {"seat": f"P{seat}", "part": "crew", "system": "You are a crewmate.", **asked}


@pytest.fixture
def players(job):
    players = Players(job)
    players.cast["crew"] = players.add("crew", None, {"rank": 4, "alpha": 8})
    for weights in players.trainable("crew").values():
        weights.data.normal_(std=0.1)
    return players


@pytest.fixture
def lives(job, players):
    rollout = Rollout(players, job.recipe, torch.Generator().manual_seed(1))
    lives = [Life(0, f"P{seat}", "crew") for seat in (1, 4, 5)]
    for moment, question in enumerate(QUESTIONS):
        for life in lives:
            seat = int(life.seat[1])
            life.turns.append(players.script.turn(query(seat, moment, *question)))
            life.turns[-1].advantage, life.turns[-1].target = seat - moment - 0.5, 1.0
            life.surveys.append(
                players.script.survey({**query(seat, moment, "target", ["P2", "P3"]), "label": seat % 2})
            )
        rollout.answer([(life.seat, life.turns[-1]) for life in lives])
    return lives


def plain(players, tokens, among):
    logits = players.model(torch.tensor([tokens])).logits[0, -1]
    return (logits.masked_fill(players.script.unspeakable, -1e9) if among is None else logits[among]).log_softmax(-1)


def picks_of(lives):
    for turn in (turn for life in lives for turn in life.turns):
        for pick in turn.picks:
            index = pick.token if pick.among is None else pick.among.index(pick.token)
            yield turn, pick, (turn.prompt + turn.answer)[: pick.after], index


def test_a_batch_on_reused_caches_draws_from_the_models_own_chances(players, lives):
    for _, pick, before, index in picks_of(lives):
        assert pick.log_chance == pytest.approx(plain(players, before, pick.among)[index].item(), abs=1e-4)


def test_every_answer_is_legal(players, lives):
    for action, message, vote in (life.turns for life in lives):
        assert players.script.said(action) in action.query["options"]
        assert players.script.said(vote) in vote.query["options"]
        assert 1 <= len(message.picks) <= 6
        assert not set(players.script.said(message)) & set('"\\\n')


def test_one_pass_answers_each_survey_as_if_it_were_the_only_one(players, lives):
    believe(players, lives)
    for life in lives:
        for survey, belief in zip(life.surveys, life.beliefs, strict=True):
            alone = plain(players, survey.turn.prompt + survey.turn.answer, survey.among).exp()
            assert belief == pytest.approx(alone.tolist(), abs=1e-4)


def test_plain_attention_gives_the_same_beliefs(players, lives):
    believe(players, lives)
    expected = [life.beliefs for life in lives]
    for life in lives:
        life.beliefs = []
    for module in players.model.modules():
        module.plain_attention = True
    believe(players, lives)
    torch.testing.assert_close([life.beliefs for life in lives], expected, atol=1e-4, rtol=0)


def test_the_observed_tokens_are_the_history_without_the_rules_or_the_question(players):
    turn = players.script.turn(query(1, 1, *QUESTIONS[0]))
    observed = players.script.tokenizer.decode([turn.prompt[at] for at in turn.observed])
    assert observed == turn.query["history"].removeprefix("You are P1.")


def plain_terms(players, lives):
    terms = {name: [] for name in ("policyLoss", "kl", "entropy", "valueLoss", "listeningLoss", "worldModelLoss")}
    for turn, pick, before, index in picks_of(lives):
        with players.playing(None), torch.no_grad():
            base = plain(players, before, pick.among)
        now = plain(players, before, pick.among)
        ratio = (now[index] - pick.log_chance).exp()
        terms["policyLoss"].append(-ratio * turn.advantage * (0.2 if pick.among is None else 1))
        terms["kl"].append((now.exp() * (now - base)).sum())
        terms["entropy"].append(-(now.exp() * now).sum())
        if pick is turn.picks[0]:
            hidden = players.network.decoder(torch.tensor([before])).last_hidden_state[0, -1]
            terms["valueLoss"].append((players.values("crew", hidden) - 1) ** 2 / 2)
    for life in lives:
        for survey in life.surveys:
            terms["listeningLoss"].append(
                -plain(players, survey.turn.prompt + survey.turn.answer, survey.among)[survey.label]
            )
        last = life.turns[-1]
        chances = players.model(torch.tensor([last.prompt])).logits[0].log_softmax(-1)
        terms["worldModelLoss"] += [-chances[at - 1, last.prompt[at]] for at in last.observed]
    return {name: torch.stack(each).mean() for name, each in terms.items()}


def test_the_objective_and_its_gradient_are_those_of_plain_passes(players, lives):
    weights = list(players.trainable("crew").values())
    terms = plain_terms(players, lives)
    loss = terms["policyLoss"] + terms["valueLoss"] - 0.01 * terms["entropy"] + 0.05 * terms["kl"]
    expected = torch.autograd.grad(loss + 3 * terms["listeningLoss"] + terms["worldModelLoss"], weights)
    computed = Objective(players, "crew", lives, {"ppo": PPO, "weights": WEIGHTS}, "reinforced").backward()
    assert computed == pytest.approx({name: term.item() for name, term in terms.items()}, abs=1e-4)
    for each, gradient in zip(weights, expected, strict=True):
        torch.testing.assert_close(each.grad, gradient, atol=1e-4, rtol=1e-3)


def test_the_kl_can_be_from_an_adapter(players, lives):
    def kl():
        return Objective(players, "crew", lives, {"ppo": PPO, "weights": WEIGHTS}, "reinforced").backward()["kl"]

    assert kl() > 0.01
    players.reference = "crew"
    assert kl() == pytest.approx(0, abs=1e-6)


def test_imitation_is_the_surprise_at_the_shown_answers_and_rewards_nothing(players):
    answers = ["kill P3", "I saw it.", "skip"]
    shown = [{**query(1, at, *QUESTIONS[at]), "answer": answer} for at, answer in enumerate(answers)]
    life = Life(0, "P1", "crew", list(map(players.script.shown, shown)))
    assert list(map(players.script.said, life.turns)) == answers
    surprises = [-plain(players, before, pick.among)[index].item() for _, pick, before, index in picks_of([life])]
    recipe = {"ppo": PPO, "weights": {**WEIGHTS, "worldModel": 0}}
    terms = Objective(players, "crew", [life], recipe, "imitated").backward()
    assert terms == pytest.approx({"imitationLoss": fmean(surprises)}, abs=1e-4)


def test_only_the_tokens_that_the_model_chose_get_a_policy_gradient(players, lives):
    objective = Objective(players, "crew", lives, {"ppo": PPO, "weights": WEIGHTS}, "reinforced")
    for number, tree, hidden in read_all(players.network, [lines_of(read) for _, _, read in objective.seats]):
        (gradient,) = torch.autograd.grad(objective.terms(number, tree, hidden)["policyLoss"], hidden)
        turns = lives[number].turns
        chosen = {tree.node(line, pick.after) for line, turn in enumerate(turns) for pick in turn.picks}
        in_prompts = {
            node for line, turn in enumerate(turns) for node in tree.paths[line][: len(turn.prompt) - tree.start]
        }
        assert set(gradient.abs().sum(-1).nonzero()[:, 0].tolist()) == chosen
        assert not chosen & in_prompts


def test_padding_gets_no_gradient_since_the_update_reads_none(players, lives):
    objective = Objective(players, "crew", lives, {"ppo": PPO, "weights": WEIGHTS}, "reinforced")
    read = []
    players.model.get_input_embeddings().register_forward_hook(lambda _, given, __: read.append(given[0].numel()))
    objective.backward()
    if not players.network.branches:
        assert set(read) <= {len(line) for _, _, turns in objective.seats for line in lines_of(turns).lines}
        return
    rules, *seats = read
    for count, (_, _, turns) in zip(seats, objective.seats, strict=True):
        real = {tuple(line[: end + 1]) for line in lines_of(turns).lines for end in range(len(line))}
        assert rules + count == len(real)


def test_advantages_are_standardized_over_the_batch_and_targets_are_not(lives):
    for turn in (turn for life in lives for turn in life.turns):
        turn.value = 0.0
    estimate_advantages(lives, [{"P1": [0, 0, 1], "P4": [0, 0, -1], "P5": [0, 0, 0]}], PPO)
    assert [turn.target for turn in lives[0].turns] == [0.25, 0.5, 1]
    # The nine returns have a mean of 0 and a variance of 2 * (1/16 + 1/4 + 1) / 9.
    assert lives[0].turns[-1].advantage == pytest.approx((2 * 1.3125 / 9) ** -0.5)
    assert fmean(turn.advantage for life in lives for turn in life.turns) == pytest.approx(0)
