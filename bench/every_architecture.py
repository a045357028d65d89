"""
Reads a small random model of every causal architecture in Transformers, and compares it with the model's own pass.

    PYTHONPATH=apps/trainer/src:apps/trainer/tests python bench/every_architecture.py [KIND…]
"""

import sys
import warnings
from collections import defaultdict

import transformers
from architectures import largest_error, own_chances, small_model
from ceteris_trainer.lab import Refusal
from transformers.models.auto.modeling_auto import MODEL_FOR_CAUSAL_LM_MAPPING_NAMES

warnings.simplefilter("ignore")
transformers.logging.set_verbosity_error()


def verdict(kind: str) -> str:
    try:
        model = small_model(kind)
        own_chances(model)
    except Exception:  # noqa: BLE001
        return "not built at this size"
    try:
        network, error = largest_error(model)
    except Refusal:
        return "refused"
    except Exception as failure:  # noqa: BLE001
        return f"failed with {type(failure).__name__}"
    return "wrong" if not error < 1e-3 else "right, as a tree" if network.branches else "right, alone"


found = defaultdict(list)
for kind in sys.argv[1:] or MODEL_FOR_CAUSAL_LM_MAPPING_NAMES:
    found[verdict(kind)].append(kind)
for name, kinds in sorted(found.items()):
    print(f"{name}, {len(kinds)}: {' '.join(kinds)}\n")
