"""The crew's own steps, and then rounds of self-play."""

import time
from dataclasses import dataclass
from itertools import accumulate

import torch

from ..job import Job
from ..lab import Json, Refusal
from .learning import Objective, estimate_advantages
from .measuring import held_out, score
from .players import Players
from .rollout import Rollout


@dataclass(frozen=True)
class Phase:
    learner: str
    steps: int
    #: 0 before self-play, when the impostor is the recipe's.
    round: int


def phases_of(recipe: Json) -> list[Phase]:
    rounds, steps = range(1, recipe["selfPlay"]["rounds"] + 1), recipe["selfPlay"]["steps"]
    later = [Phase(learner, steps, number) for number in rounds for learner in ("impostor", "crew")]
    return [Phase("crew", recipe["steps"], 0), *later]


class Training:
    def __init__(self, job: Job) -> None:
        self.job, self.recipe = job, job.recipe
        recipe, players = job.recipe, Players(job)
        start, opponent = job.adapters.get(recipe.get("from")), job.adapters.get(recipe["impostor"])
        players.cast["crew"] = players.add("crew", start, recipe["lora"])
        if recipe["frozenListeners"]:
            players.cast["listener"] = players.add("listener", start)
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
            for name, weights in own.items():
                weights.data.copy_(state["weights"][name])

    def checkpoint(self) -> None:
        self.job.checkpoint(
            self.step,
            measured=self.measured,
            weights={name: weights.detach() for own in self.weights.values() for name, weights in own.items()},
            optimizers={learner: optimizer.state_dict() for learner, optimizer in self.optimizers.items()},
        )

    def measure(self, label: str, impostor: str | None) -> None:
        if label not in self.measured:
            self.players.cast["impostor"] = impostor
            self.measured[label] = held_out(self.job, self.players, label)
            self.checkpoint()

    def learn(self, phase: Phase) -> None:
        """One step. Its games and its draws depend only on its number, so a resumed run repeats a lost step."""
        lab, recipe, players, learner = self.job.lab, self.recipe, self.players, phase.learner
        began, games = time.monotonic(), recipe["games"]
        lab.activity(f"Training the {learner}" + (f", in round {phase.round} of self-play" if phase.round else ""))
        players.cast["impostor"] = "impostor" if phase.round else self.opponent
        generator = torch.Generator().manual_seed(hash((recipe["seed"], self.step)) % 2**32)
        lives = Rollout(players, recipe, generator).play(lab, heldOut=False, first=self.step * games, count=games)
        own = [life for life in lives if life.part == learner]
        reinforces = bool(recipe["weights"]["game"] or recipe["weights"]["speaking"])
        scores = score(lab, players, lives, games) if reinforces else None
        if scores:
            estimate_advantages(own, scores["rewards"], recipe["ppo"])
        objective = Objective(players, learner, own, recipe, reinforces)
        epochs = []
        for _ in range(recipe["ppo"]["epochs"] if reinforces else 1):
            epochs.append(objective.backward())
            if not torch.nn.utils.clip_grad_norm_(self.weights[learner].values(), recipe["gradientClip"]).isfinite():
                raise Refusal(f"The gradient at step {self.step + 1} is not finite. Lower learningRate in a new run.")
            self.optimizers[learner].step()
            self.optimizers[learner].zero_grad()
        # Where nothing is rewarded, the pass for the gradient has answered the surveys too.
        scores = scores or score(lab, players, lives, games)
        self.step += 1
        lab.ask("sample", step=self.step, sample=scores["sample"])
        lab.metrics(self.step, {**scores["metrics"], **epochs[0], "seconds": time.monotonic() - began})
        if self.step % recipe["checkpointEvery"] == 0:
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
