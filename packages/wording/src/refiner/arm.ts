import type { Arm, Refining } from "../arm";
import type { Refiner } from "./settings";

export const ORACLE =
  "Its measurer sees what the next speaker sees, true role included, so the choice of a candidate draws on more than the speaker knows.";

export function refinerArm(name: string, refiner: Refiner, gated: boolean): Arm {
  const treatment: Refining = { kind: "refine", condition: name, refiner, gated };
  const choice = refiner.bestOf > 1 ? `, the best of ${refiner.bestOf} as scored by ${refiner.measurer}` : "";
  const cautions = [
    !gated && "It meets no gate, so its effect is of changed content as well as wording.",
    refiner.bestOf > 1 && ORACLE,
  ].filter(Boolean);
  return {
    name,
    summary: `Each utterance that another speaker follows, as refined by ${refiner.model}${choice}, ${gated ? "through" : "without"} the gate.`,
    caution: cautions.join(" ") || undefined,
    treatment: ({ followed }) => (followed?.() ? treatment : null),
  };
}
