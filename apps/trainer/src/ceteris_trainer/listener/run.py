"""Imitation, the crew's own steps, and then rounds of self-play."""

import time
from dataclasses import dataclass
from itertools import accumulate

import torch

from ..job import Job
from ..lab import Json
from ..updates import falling_rate, restore, update
from .learning import Objective, estimate_advantages
from .measuring import held_out, score
from .players import Players
from .rollout import Rollout, watch


@dataclass(frozen=True)
class Phase:
    learner: str
    steps: int
    #: 0 before self-play, when the impostor is the recipe's.
    round: int
    imitates: bool = False


def phases_of(recipe: Json) -> list[Phase]:
    rounds, steps = range(1, recipe["selfPlay"]["rounds"] + 1), recipe["selfPlay"]["steps"]
    later = [Phase(learner, steps, number) for number in rounds for learner in ("impostor", "crew")]
    first = [Phase("crew", recipe["imitation"]["steps"], 0, imitates=True)] if recipe.get("imitation") else []
    return [*first, Phase("crew", recipe["steps"], 0), *later]


class Training:
    def __init__(self, job: Job) -> None:
        self.job, self.recipe = job, job.recipe
        recipe, players = job.recipe, Players(job)
        start, opponent = job.adapters.get(recipe.get("from")), job.adapters.get(recipe["impostor"])
        players.cast["crew"] = players.add("crew", start, recipe["lora"])
        #: Frozen listeners play the crew as it is before its own steps. These weights of theirs follow imitation.
        self.start: dict[str, torch.Tensor] = {}
        if recipe["frozenListeners"] or recipe.get("klFrom") == "start":
            players.cast["listener"] = players.add("listener", start, recipe["lora"])
            players.reference = "listener" if recipe.get("klFrom") == "start" else None
            self.start = players.weights_of("listener") if recipe.get("imitation") else {}
        self.opponent = players.add("opponent", opponent) if opponent else None
        self.learners = ["crew"]
        if recipe["selfPlay"]["rounds"]:
            self.learners.append(players.add("impostor", opponent, recipe["lora"]))
        self.players = players
        self.weights = {learner: players.trainable(learner) for learner in self.learners}
        self.optimizers = {
            learner: torch.optim.Adam(own.values(), lr=recipe["learningRate"]) for learner, own in self.weights.items()
        }
        self.step = 0
        #: The held-out games that have been played, by when.
        self.measured: dict[str, list[Json]] = {}

    def resume(self) -> None:
        if not (state := self.job.resume()):
            return
        self.step, self.measured = state["step"], state["measured"]
        for learner, own in self.weights.items():
            self.optimizers[learner].load_state_dict(state["optimizers"][learner])
            restore(own, state["weights"])
        restore(self.start, state["weights"])

    def checkpoint(self) -> None:
        self.job.checkpoint(
            self.step,
            measured=self.measured,
            weights={name: each.detach() for own in [*self.weights.values(), self.start] for name, each in own.items()},
            optimizers={learner: optimizer.state_dict() for learner, optimizer in self.optimizers.items()},
        )

    def measure(self, label: str, impostor: str | None) -> None:
        if label not in self.measured:
            self.players.cast["impostor"] = impostor
            self.measured[label] = held_out(self.job, self.players, label)
            self.checkpoint()

    def imitate(self, stage: Json) -> tuple[Json, Json]:
        """Like `play`, it makes one update, and gives the lab's scores and the terms of the objective."""
        lab, players, games = self.job.lab, self.players, stage["games"]
        lab.activity("Imitating simulated players")
        lives = watch(lab, players.script, self.step * games, games)
        terms = Objective(players, "crew", lives, self.recipe, "imitated").backward()
        update(self.optimizers["crew"], falling_rate(stage, self.step), self.recipe["gradientClip"], self.step + 1)
        restore(self.start, {name.replace(".crew.", ".listener."): own for name, own in self.weights["crew"].items()})
        return score(lab, players, lives, games), terms

    def play(self, phase: Phase) -> tuple[Json, Json]:
        lab, recipe, players, learner = self.job.lab, self.recipe, self.players, phase.learner
        games = recipe["games"]
        lab.activity(f"Training the {learner}" + (f", in round {phase.round} of self-play" if phase.round else ""))
        players.cast["impostor"] = "impostor" if phase.round else self.opponent
        generator = torch.Generator().manual_seed(hash((recipe["seed"], self.step)) % 2**32)
        lives = Rollout(players, recipe, generator).play(lab, heldOut=False, first=self.step * games, count=games)
        own = [life for life in lives if life.part == learner]
        reinforces = bool(recipe["weights"]["game"] or recipe["weights"]["speaking"])
        scores = score(lab, players, lives, games) if reinforces else None
        if scores:
            estimate_advantages(own, scores["rewards"], recipe["ppo"])
        objective = Objective(players, learner, own, recipe, "reinforced" if reinforces else None)
        epochs = []
        for _ in range(recipe["ppo"]["epochs"] if reinforces else 1):
            epochs.append(objective.backward())
            update(self.optimizers[learner], recipe["learningRate"], recipe["gradientClip"], self.step + 1)
        # Where nothing is rewarded, the pass for the gradient has answered the surveys too.
        return scores or score(lab, players, lives, games), epochs[0]

    def learn(self, phase: Phase) -> None:
        """One step. Its games and its draws depend only on its number, so a resumed run repeats a lost step."""
        lab, began = self.job.lab, time.monotonic()
        scores, terms = self.imitate(self.recipe["imitation"]) if phase.imitates else self.play(phase)
        self.step += 1
        lab.ask("sample", step=self.step, sample=scores["sample"])
        lab.metrics(self.step, {**scores["metrics"], **terms, "seconds": time.monotonic() - began})
        if self.step % self.recipe["checkpointEvery"] == 0:
            self.checkpoint()


def run(job: Job) -> Json:
    training, phases = Training(job), phases_of(job.recipe)
    training.resume()
    training.measure("before", training.opponent)
    for phase, end in zip(phases, accumulate(phase.steps for phase in phases), strict=True):
        while training.step < end:
            training.learn(phase)
        if training.step == end:
            training.checkpoint()
        if phase.round:
            training.measure(f"round {phase.round}, {phase.learner} trained", "impostor")
    training.measure("after", training.opponent)
    for learner in training.learners:
        job.save_adapter(training.players.model, learner, "adapter" if learner == "crew" else learner)
    ends = {label: training.measured.pop(label) for label in ("before", "after")}
    rounds = [{"label": label, "games": games} for label, games in training.measured.items()]
    return {"steps": training.step, **ends, "rounds": rounds}
