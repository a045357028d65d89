// The calls and tokens that reading and sampling each need for one width of interval, on a real model.
// Usage: npx tsx bench/reading.ts [MODEL]
import type { StudyInput } from "@ceteris/experiment";
import { example, freshHome, report, runStudy } from "./harness";

/** Plus or minus one percentage point. */
const WIDTH = 0.02;
const METHODS: Record<string, Partial<StudyInput>> = {
  read: { read: "logprobs" },
  "sampled at temperature 1": { read: "sample", temperature: 1 },
  "sampled at temperature 0": { read: "sample", temperature: 0 },
};

const { scene, arms, models } = await example("hedged-answers");
const settings = process.env.CETERIS_HOME ? {} : freshHome();
for (const [index, [label, method]] of Object.entries(METHODS).entries()) {
  const study = {
    name: `reading-${index + 1}`,
    scene: scene && { ...scene, positiveControl: undefined },
    arms: arms.slice(0, 1),
    controls: 1,
    models: { player: process.argv[2] ?? models?.player },
    ...method,
  };
  const { counts, spend, effects, control } = (await runStudy(study, settings)).result;
  const { estimate, ci } = effects.find(({ primary }) => primary) ?? {};
  if (!ci || estimate == null) throw new Error(`There is no interval for "${label}".`);
  const width = ci[1] - ci[0];
  // An interval narrows with the square root of the number of items. One of no width saw nothing move, and gives no figure.
  const times = width > 0 ? (width / WIDTH) ** 2 : Number.NaN;
  const tokens = spend.promptTokens + spend.completionTokens;
  report(label, {
    control: control.accepted ?? Number.NaN,
    estimate,
    width,
    calls: counts.modelCalls,
    tokens,
    callsForWidth: Math.round(times * counts.modelCalls),
    tokensForWidth: Math.round(times * tokens),
  });
}
