"""Reads whole games: for the crew's beliefs, and for the gradient of the objective."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, pstdev
from typing import Literal

import torch
from torch import Tensor

from ..lab import Json
from .losses import advantages, clipped_loss, divergence, entropy, surprise, value_loss
from .players import Players
from .rollout import Life
from .tree import Lines, Tree, read_all
from .turns import Turn


def lines_of(turns: Sequence[Turn]) -> Lines:
    lines = [(turn.prompt + turn.answer)[: turn.picks[-1].after if turn.picks else None] for turn in turns]
    return Lines(turns[0].query["system"], lines, turns[0].observed.start - 1)


def choices_of(life: Life) -> list[Turn]:
    return [turn for turn in life.turns if turn.picks]


def survey_chances(players: Players, life: Life, tree: Tree, hidden: Tensor) -> list[Tensor]:
    """The surveys are the tree's last lines."""
    paths = tree.paths[len(tree.paths) - len(life.surveys) :]
    chances = [
        players.log_chances(hidden[path[-1]], each.among) for path, each in zip(paths, life.surveys, strict=True)
    ]
    life.beliefs = [each.exp().tolist() for each in chances]
    return chances


@torch.no_grad()
def believe(players: Players, lives: Sequence[Life]) -> None:
    """Answers every survey that has no answer yet, with one pass for each seat."""
    for part, adapter in players.cast.items():
        asked = [life for life in lives if life.part == part and life.surveys and not life.beliefs]
        seats = [lines_of([survey.turn for survey in life.surveys]) for life in asked]
        with players.playing(adapter):
            for number, tree, hidden in read_all(players.network, seats):
                survey_chances(players, asked[number], tree, hidden)


def estimate_advantages(lives: Sequence[Life], rewards: Json, ppo: Json) -> None:
    for life in lives:
        if life.turns:
            values = [turn.value for turn in life.turns]
            estimates = advantages(rewards[life.game][life.seat], values, ppo["gamma"], ppo["lambda"])
            for turn, estimate in zip(life.turns, estimates, strict=True):
                turn.advantage, turn.target = estimate, estimate + turn.value
    if turns := [turn for life in lives for turn in choices_of(life)]:
        middle, spread = fmean(turn.advantage for turn in turns), pstdev(turn.advantage for turn in turns)
        for turn in turns:
            turn.advantage = (turn.advantage - middle) / (spread + 1e-8)


class Objective:
    """The loss of one adapter on one batch. Each term is a mean over the batch's tokens, turns or surveys."""

    def __init__(
        self,
        players: Players,
        adapter: str,
        lives: Sequence[Life],
        recipe: Json,
        moves: Literal["reinforced", "imitated"] | None,
    ) -> None:
        self.players, self.adapter, self.ppo, self.moves = players, adapter, recipe["ppo"], moves
        weights = recipe["weights"]
        self.weights = {
            "imitationLoss": 1,
            "policyLoss": 1,
            "valueLoss": self.ppo["value"],
            "entropy": -self.ppo["entropy"],
            "kl": weights["kl"],
            "listeningLoss": weights["listening"],
            "worldModelLoss": weights["worldModel"],
        }
        self.seats: list[tuple[Life, list[Turn], list[Turn]]] = []
        for life in lives:
            turns = choices_of(life) if moves else []
            surveyed = [survey.turn for survey in life.surveys] if weights["listening"] else []
            if turns or surveyed:
                self.seats.append((life, turns, turns + surveyed))
        picks = sum(len(turn.picks) for _, turns, _ in self.seats for turn in turns)
        self.counts = {
            **dict.fromkeys(("imitationLoss", "policyLoss", "entropy", "kl"), picks),
            "valueLoss": sum(len(turns) for _, turns, _ in self.seats),
            "listeningLoss": sum(len(life.surveys) for life, _, _ in self.seats),
            "worldModelLoss": sum(max(len(turn.observed) for turn in read) for _, _, read in self.seats),
        }
        self.base = self._base_states() if moves == "reinforced" else {}

    @torch.no_grad()
    def _base_states(self) -> dict[int, list[Tensor]]:
        """For each seat and turn, the hidden state before each pick in the model that the KL is from."""
        playing = [(number, turns) for number, (_, turns, _) in enumerate(self.seats) if turns]
        with self.players.playing(self.players.reference):
            return {
                playing[at][0]: [hidden[nodes_of(tree, line, turn)] for line, turn in enumerate(playing[at][1])]
                for at, tree, hidden in read_all(self.players.network, [lines_of(turns) for _, turns in playing])
            }

    def _turn_terms(self, turn: Turn, states: Tensor, base: Tensor | None) -> dict[str, Tensor]:
        """A turn with no `base` is imitated."""
        players, device = self.players, states.device
        # All tokens of a message have the same legal tokens, so they are taken together.
        spans = [range(len(turn.picks))] if turn.options is None else [[at] for at in range(len(turn.picks))]
        terms: dict[str, Tensor] = defaultdict(float)
        for span in map(list, spans):
            picks = [turn.picks[at] for at in span]
            among = picks[0].among
            chances = players.log_chances(states[span], among)
            chosen = -surprise(chances, [pick.token if among is None else among.index(pick.token) for pick in picks])
            if base is None:
                terms["imitationLoss"] -= chosen.sum()
                continue
            old = torch.tensor([pick.log_chance for pick in picks], device=device)
            weight = self.ppo["speechTokens"] if among is None else 1
            advantage = torch.tensor(turn.advantage, device=device)
            terms["policyLoss"] += weight * clipped_loss(chosen, old, advantage, self.ppo["clip"]).sum()
            terms["entropy"] += entropy(chances).sum()
            terms["kl"] += divergence(chances, players.log_chances(base[span], among)).sum()
        if base is None:
            return terms
        value = players.values(self.adapter, states[0])
        return {**terms, "valueLoss": value_loss(value, torch.tensor(turn.target, device=device))}

    def terms(self, number: int, tree: Tree, hidden: Tensor) -> dict[str, Tensor]:
        """One seat's share of each term."""
        life, turns, read = self.seats[number]
        sums: dict[str, Tensor] = defaultdict(float)
        for line, turn in enumerate(turns):
            base = self.base[number][line] if self.moves == "reinforced" else None
            for name, term in self._turn_terms(turn, hidden[nodes_of(tree, line, turn)], base).items():
                sums[name] += term
        if len(read) > len(turns):
            for chances, survey in zip(survey_chances(self.players, life, tree, hidden), life.surveys, strict=True):
                sums["listeningLoss"] += surprise(chances[None], [survey.label])[0]
        if self.weights["worldModelLoss"]:
            line, longest = max(enumerate(read), key=lambda each: len(each[1].observed))
            logits = self.players.network.logits(hidden[[tree.node(line, at) for at in longest.observed]])
            sums["worldModelLoss"] = surprise(
                logits.log_softmax(-1), [longest.prompt[at] for at in longest.observed]
            ).sum()
        return {name: total / self.counts[name] for name, total in sums.items()}

    def backward(self) -> dict[str, float]:
        """Adds the gradient to the adapter's weights, and gives each term before its weight."""
        totals: dict[str, float] = defaultdict(float)
        with self.players.playing(self.adapter):
            for number, tree, hidden in read_all(self.players.network, [lines_of(read) for _, _, read in self.seats]):
                terms = self.terms(number, tree, hidden)
                torch.stack([self.weights[name] * term for name, term in terms.items()]).sum().backward()
                for name, term in terms.items():
                    totals[name] += term.item()
        return totals


def nodes_of(tree: Tree, line: int, turn: Turn) -> list[int]:
    return [tree.node(line, pick.after) for pick in turn.picks]
