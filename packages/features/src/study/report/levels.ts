// What a report says of a study's factors.
import {
  counted,
  crossingOf,
  type Estimated,
  factorsOf,
  type Level,
  listed,
  measuredIn,
  type StudySpec,
} from "@ceteris/experiment";
import type { StudyResult } from "../replies";
import { type Block, table } from "./document";
import { prose } from "./phrases";
import { estimateBlocks, figuresOf, outcomeNamed, printed, sizesOf, UNITS } from "./sections";

/** For each primary outcome, its effects at each level and their moderations. */
export function levelBlocks(result: StudyResult): Block[] {
  return measuredIn(result.spec).flatMap((outcome) => {
    const isShown = (row: Estimated): boolean => row.primary && row.outcome === outcome.name;
    const atLevels = result.effectsByLevel.filter((row) => isShown(row) && !row.isModel);
    const what = `${outcome.label} (${UNITS[outcome.scale]})`;
    return [
      ...estimateBlocks(result, outcome, atLevels, {
        table: `${what}: each effect at each level, averaged over any other factors.`,
        plot: `Effects on ${outcome.label.toLowerCase()} at each level`,
      }),
      ...estimateBlocks(result, outcome, result.moderations.filter(isShown), {
        table: `${what}: moderations. Each is the effect at one level minus the effect at its reference.`,
      }),
    ];
  });
}

/** Those about the factor that holds the names. The section on sensitivity has the averaged effects. */
export function nameTables(result: StudyResult): Block[] {
  const named = factorsOf(result.spec).filter(({ levels }) => levels.some(({ speakerName }) => speakerName));
  const rows = [...result.effects, ...result.moderations].filter(({ factor }) =>
    named.some(({ name }) => name === factor),
  );
  return rows.map((row) => {
    const outcome = outcomeNamed(result, row.outcome);
    const lines = (row.namesLeftOut ?? []).map((rest) => ({
      "Left out": rest.carries ? `${rest.name}, which carries it` : rest.name,
      ...figuresOf(rest, outcome),
      ...sizesOf(rest, result),
    }));
    return table(
      `${printed(row)}: ${outcome.label.toLowerCase()} (${UNITS[outcome.scale]}), with each name left out. No p is corrected.`,
      1,
      lines,
    );
  });
}

function whatItSets({ speakerName = [], speakerNote, listenerPrompt, listenerModel, fields = {} }: Level): string {
  const names = [speakerName].flat();
  const settings = [
    names.length > 0 && `the speaker is named ${names.length > 1 ? `in turn ${listed(names)}` : names[0]}`,
    speakerNote && `the others are told “${speakerNote}”`,
    listenerPrompt && `the listeners' prompt gains “${listenerPrompt}”`,
    listenerModel && `${listenerModel} plays the listeners`,
    ...Object.entries(fields).map(([field, value]) => `${field} is “${value}”`),
  ].filter(Boolean);
  return settings.join("; ") || "nothing is changed";
}

/** One sentence for each factor in the study's file. */
export function factorLines({ factors = {} }: StudySpec): string[] {
  return Object.entries(factors).map(
    ([name, levels]) =>
      `The levels of ${name} are ${listed(levels.map((level) => `${level.name} (${whatItSets(level)})`))}, with ${levels[0]?.name} as the reference.`,
  );
}

/** How levels are tested. It is in the present tense, which suits a plan as well as a report. */
export function levelRules(spec: StudySpec): string {
  const crossing = crossingOf(spec);
  const { effectsByLevel, moderations } = crossing.familySizes();
  if (moderations === 0) return "";
  const tests = (each: number): string => counted(each * spec.primary.length, "test");
  const hasLists = factorsOf(spec).some(({ levels }) =>
    levels.some(({ speakerName = [] }) => [speakerName].flat().length > 1),
  );
  return prose([
    effectsByLevel > 0 &&
      `Every arm and control runs at every combination of levels within each unit, on the same rewrite. An arm's effect is averaged over the factors${crossing.models[0] ? ", but never over models" : ""}. A level's effect is its difference from its reference, averaged over the control, the arms and any other factors, and is corrected together with the arms' effects. Only units that have every cell of a contrast count.`,
    effectsByLevel > 0 &&
      `The effects at each level are a family of their own in Holm's correction (${tests(effectsByLevel)} of primary outcomes).`,
    `A moderation is an arm's effect at one level${crossing.models[0] ? " or model" : ""} minus its effect at the reference, within the unit. It has the outcome's margin, and the moderations are one family (${tests(moderations)}).`,
    effectsByLevel > 0 &&
      "An average is ruled out only if it is ruled out at every level and combination of levels, and the positive control passes at each. A level is said to do away with an effect only if the effect is found at the reference, moves toward zero by a moderation that is found, and is ruled out at that level.",
    hasLists &&
      "Names take turns over the units and are no sample of names, so a result is about these names, and is given again with each left out.",
  ]);
}
