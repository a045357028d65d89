import {
  type Analysis,
  type Effect,
  type Estimated,
  groupBy,
  isPositiveControl,
  type Moderation,
  type Nouns,
  type Sentence,
} from "@ceteris/experiment";
import { figure, interval, paragraphs, pValue, table } from "@ceteris/terminal";
import { levelsOf, titleOf, VERDICTS } from "../titles";

/** A bare table of outcomes gives no verdicts, since it says nothing of the rewrites or of lost answers. */
function describeLevels(
  title: string,
  rows: readonly (Estimated & Partial<Pick<Moderation, "verdict">>)[],
  { cluster }: Nouns,
): string | false {
  const shown = rows.map((row) => ({
    contrast: titleOf({ contrast: row.contrast, model: row.model }),
    outcome: row.outcome,
    levels: levelsOf(row),
    estimate: figure(row.estimate),
    "95% interval": interval(row.ci),
    p: pValue(row.p),
    "Holm p": pValue(row.pHolm),
    ...(row.verdict !== undefined && { verdict: row.verdict ? VERDICTS[row.verdict] : "-" }),
    [`${cluster}s`]: String(row.games),
    units: String(row.units),
  }));
  return shown.length > 0 && `${title}\n${table(shown, 3)}`;
}

function describeNames(rows: readonly Estimated[]): string | false {
  const shown = rows.flatMap(({ namesLeftOut, ...row }) => {
    if (!namesLeftOut) return [];
    const sizes = namesLeftOut.flatMap(({ estimate }) => estimate ?? []);
    const carriers = namesLeftOut.flatMap(({ name, carries }) => (carries ? name : []));
    return {
      contrast: titleOf(row),
      outcome: row.outcome,
      "carried by": carriers.join(", ") || "no one name",
      estimate: figure(row.estimate),
      lowest: figure(Math.min(...sizes)),
      highest: figure(Math.max(...sizes)),
    };
  });
  return (
    shown.length > 0 &&
    `What passed Holm's correction, with each name left out in turn (--json has each)\n${table(shown, 3)}`
  );
}

export function describeEffects(analysis: Analysis, nouns: Nouns): string {
  const { effects, effectsByLevel = [], moderations = [], interactions = [], control, controlByModel } = analysis;
  function family(title: string, belongs: (effect: Effect) => boolean): string | false {
    const rows = effects.filter(belongs).map((effect) => ({
      contrast: titleOf(effect),
      outcome: effect.outcome,
      control: figure((controlByModel?.[effect.model ?? ""] ?? control)[effect.outcome]),
      estimate: figure(effect.estimate),
      "95% interval": interval(effect.ci),
      bootstrap: interval(effect.bootstrap),
      p: pValue(effect.p),
      "Holm p": pValue(effect.pHolm),
      [`${nouns.cluster}s`]: String(effect.games),
      units: String(effect.units),
    }));
    return rows.length > 0 && `${title}\n${table(rows, 2)}`;
  }
  const byModel = interactions.map(({ contrast, outcome, p, pHolm }) => ({
    contrast,
    outcome,
    p: pValue(p),
    "Holm p": pValue(pHolm),
  }));
  const atLevels = effectsByLevel.filter((row) => row.primary && !row.isModel);
  const averaged = atLevels.length > 0 ? ", averaged over the factors" : "";
  return paragraphs(
    family(`Primary outcomes${averaged} (shares are fractions)`, ({ primary }) => primary),
    describeLevels("Primary outcomes at each level, corrected as a family of their own", atLevels, nouns),
    describeLevels(
      "Moderations: the effect at one level minus that at another, corrected as a family of their own",
      moderations,
      nouns,
    ),
    describeNames([...effects, ...moderations].filter(({ pHolm }) => pHolm !== null && pHolm <= 0.05)),
    family(
      "Exploratory outcomes, corrected as a family of their own",
      (effect) => !effect.primary && !isPositiveControl(effect),
    ),
    family("The positive control, outside both families", isPositiveControl),
    byModel.length > 0 && `Whether the models differ (arm × model)\n${table(byModel, 2)}`,
  );
}

export function describeSentences(sentences: readonly Sentence[]): string {
  const groups = [...groupBy(sentences, titleOf)];
  return groups.flatMap(([title, own]) => [title, ...own.map(({ text }) => `  ${text}`)]).join("\n");
}
