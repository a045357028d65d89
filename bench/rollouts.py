"""
Tokens a second in play, by the trainer's rollouts and by plain batched `generate` on the same model and prompts.

    npx tsx bench/rollout-prompts.ts GAMES | PYTHONPATH=apps/trainer/src python bench/rollouts.py MODEL [--profile]
"""

import cProfile
import json
import pstats
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import torch
from ceteris_trainer.job import Job
from ceteris_trainer.listener.players import Players
from ceteris_trainer.listener.rollout import Rollout

RECIPE = {
    "model": sys.argv[1],
    "seed": 1,
    "threads": 1,
    "batch": 16,
    "messageTokens": 20,
}
steps = json.load(sys.stdin)
players = Players(Job(SimpleNamespace(activity=print), RECIPE, {}, Path()))
batches = [
    [((game, query["seat"]), players.script.turn(query)) for game, query in step]
    for step in steps
]
# Other work on the machine would count in the time on the clock, and a GPU's work wouldn't count in the process's.
clock = time.process_time if players.network.device.type == "cpu" else time.perf_counter


def rollouts() -> None:
    rollout = Rollout(players, RECIPE, torch.Generator().manual_seed(1))
    for batch in batches:
        rollout.answer(batch)


def generate() -> None:
    """It is spared the tokens that an answer's form dictates: each batch draws only as many as the rollout chose."""
    players.model.set_attn_implementation("sdpa")
    for batch in batches:
        prompts = [
            (turn.prompt + turn.answer)[: turn.picks[0].after] for _, turn in batch
        ]
        inputs = players.script.tokenizer.pad(
            {"input_ids": prompts}, padding_side="left", return_tensors="pt"
        )
        most = max(len(turn.picks) for _, turn in batch)
        players.model.generate(
            **inputs.to(players.network.device), do_sample=True, max_new_tokens=most
        )


profile = cProfile.Profile()
for way in (rollouts, generate):
    began = clock()
    profile.runcall(way) if "--profile" in sys.argv and way is rollouts else way()
    seconds = clock() - began
    chosen = sum(len(turn.picks) for batch in batches for _, turn in batch)
    print(
        f"{way.__name__}: {chosen} chosen tokens in {seconds:.1f} s, {chosen / seconds:.2f} a second"
    )
if "--profile" in sys.argv:
    pstats.Stats(profile).sort_stats("tottime").print_stats(6)
