// An effect, an effect at one level and a moderation are shown alike, and lead to the same page.
import type { Effect, Estimated, Moderation, Subject } from "@ceteris/experiment";
import type { Findings } from "@ceteris/features/study";
import { isPositiveControl } from "../../../format";

export type Row = Estimated & Partial<Pick<Effect, "bootstrap"> & Omit<Moderation, keyof Estimated>>;

/** Each of `effects` with its verdict, as the other rows have theirs. */
export function judgedEffects({ effects, verdicts }: Findings): Row[] {
  return effects.map((effect) => ({
    ...effect,
    ...verdicts.find(
      ({ contrast, outcome, model }) =>
        contrast === effect.contrast && outcome === effect.outcome && model === effect.model,
    ),
  }));
}

export function testedEffects(findings: Findings): Row[] {
  return judgedEffects(findings).filter((row) => !isPositiveControl(row));
}

/** What names a row, in an address and to the server. A model's row among the levels is its plain effect. */
export function queryOf(row: Row & { isModel?: true }): Subject & { outcome: string } {
  const { contrast, outcome, model, factor, level, reference } = row;
  return { contrast, outcome, model, ...(!row.isModel && { factor, level, reference }) };
}
