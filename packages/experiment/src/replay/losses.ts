// What a replay's lost answers mean for each of its outcomes.
import type { OutcomeInput } from "@ceteris/engine";
import type { OutcomeRow } from "../analysis/rows";
import { gameOf } from "../design/game-of";
import { outcomesIn } from "../design/outcomes";
import { LOST_ANSWERS } from "../design/polled";
import type { StudySpec } from "../design/spec";

type Values = OutcomeRow["outcomes"];
type Losses = Pick<OutcomeRow, "outcomes" | "lost">;

/** A replay that kept failing has lost every answer. */
export function allLost(spec: StudySpec): Losses {
  const names = outcomesIn(gameOf(spec), spec).map(({ name }) => name);
  const lost = names.map((name) => [name, Number(name !== LOST_ANSWERS)]);
  return { outcomes: { [LOST_ANSWERS]: 1 }, lost: Object.fromEntries(lost) };
}

/** For a finished replay that may have lost answers. `load` is called only if its outcomes don't say enough. */
export async function lossesIn(
  spec: StudySpec,
  stored: Values,
  load: () => OutcomeInput | Promise<OutcomeInput>,
): Promise<Losses> {
  const measured = outcomesIn(gameOf(spec), spec);
  const input = spec.scene ? undefined : await load();
  const overall = measured.find(({ name }) => name === LOST_ANSWERS);
  const share = stored[LOST_ANSWERS] ?? (input && overall?.compute(input)) ?? 0;
  const outcomes: Values = { ...stored, [LOST_ANSWERS]: share };
  if (share === 0) return { outcomes };
  const lost = measured.map((outcome) => {
    const { name } = outcome;
    if (input && outcome.lost) return [name, outcome.lost(input)];
    if ((outcomes[name] ?? null) === null) return [name, 1];
    // Nothing says which answers a plugin reads.
    return [name, spec.outcomes.some((own) => own.name === name) ? share : 0];
  });
  return { outcomes, lost: Object.fromEntries(lost) };
}
