import { works } from "@ceteris/features/measures";
import { trainerPython } from "@ceteris/features/training";
import type { Environment } from "@ceteris/models";
import type { Check } from "./check";

/** To import these would take many seconds. */
const FINDS_PACKAGES =
  "import sys, importlib.util as u; sys.exit(not all(map(u.find_spec, ['torch', 'transformers', 'peft', 'llguidance'])))";

/** Looks at the Python that runs `hf/` models. The hub is not contacted. */
export function checkHub(env: Environment): Check {
  const [name, python] = ["hf/ models", trainerPython(env)];
  if (!python) return { name, status: "ok", detail: "PyTorch is not installed yet. Their first use installs it." };
  if (works(python, "-c", FINDS_PACKAGES)) return { name, status: "ok", detail: `They run with ${python}.` };
  const fix = env.CETERIS_PYTHON ? "Correct or unset CETERIS_PYTHON." : 'Run "ceteris setup trainer".';
  return { name, status: "fault", detail: `${python} can't be started, or lacks the trainer's packages.`, fix };
}
