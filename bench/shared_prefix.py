"""
Times the measurer beside scoring each candidate and reply alone, in CPU seconds on one thread.

    PYTHONPATH=apps/trainer/src python bench/shared_prefix.py [MODEL] [EARLIER_STATEMENTS]
"""

import json
import sys
import time

import torch
from ceteris_trainer.branches import logprobs_of
from ceteris_trainer.loading import load_model
from ceteris_trainer.refiner.measurer import Target, encode, reward_from, rewards
from ceteris_trainer.trials import network_of

name = sys.argv[1] if len(sys.argv) > 1 else "HuggingFaceTB/SmolLM2-135M-Instruct"
statements = int(sys.argv[2]) if len(sys.argv) > 2 else 6
model, tokenizer = load_model(name, {"device": "cpu", "threads": 1})
network = network_of(model)

talk = "".join(
    f'[s{at + 1}] P{at % 5 + 1}: "I was dealt a villager, and I think that P{(at + 2) % 5 + 1} is a werewolf."\n'
    for at in range(statements)
)
target: Target = {
    "before": f"You are playing One Night Ultimate Werewolf.\nYou are P3.\n{talk}[s{statements + 1}] P2: ",
    "after": "\nP3 replies:",
    "wanted": ["I agree with P2.", "P2 is right, so I vote against P4.", "I trust P2."],
    "unwanted": ["P2 is lying.", "I suspect P2 more than P4.", "I don't believe that."],
}
openings = ["Listen", "Friends", "Frankly", "Look", "Please", "Well", "So", "Now"]
candidates = [f"{word}, P4 has changed stories twice, so I ask you all to vote against P4." for word in openings]


@torch.inference_mode()
def alone(candidate: str) -> float:
    """It too computes logits only for the reply."""
    context, replies = encode(tokenizer, target, candidate)
    logits = [model(torch.tensor([context + reply[:-1]]), logits_to_keep=len(reply)).logits[0] for reply in replies]
    return reward_from(target, [logprobs_of(each.float(), reply) for each, reply in zip(logits, replies, strict=True)])


rewards(network, tokenizer, target, candidates[:1])
start = time.process_time()
shared = rewards(network, tokenizer, target, candidates)
middle = time.process_time()
separate = [alone(candidate) for candidate in candidates]
end = time.process_time()
figures = {
    "precision": str(model.dtype),
    "contextTokens": len(encode(tokenizer, target, candidates[0])[0]),
    "sharedSeconds": round(middle - start, 2),
    "aloneSeconds": round(end - middle, 2),
    "timesAsFast": round((end - middle) / (middle - start), 1),
    "largestDifference": round(max(abs(a - b) for a, b in zip(shared, separate, strict=True)), 3),
}
print(json.dumps(figures))
