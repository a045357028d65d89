import { isForEnglish } from "@ceteris/language";
import { createInference } from "@ceteris/stats";
import { expectationSchema } from "@ceteris/wording";
import { z } from "zod";
import { groupBy } from "../collections";
import { nounsOf } from "../design/nouns";
import type { StudySpec } from "../design/spec";
import { formatInterval } from "../verdicts/phrases";
import { type CheckAnswers, judgedSchema, judgementOf } from "./judging";
import { type ArmRewrite, changeIn, type Finding, PLACEHOLDERS, type Reading, readingOf, shareOf } from "./reading";
import { type MeasureChange, measureChangeSchema, noShifts, shiftsOf } from "./shifts";

/** Whether an arm did to the words what it set out to do. */
export const manipulationSchema = z.object({
  arm: z.string(),
  rewrites: z.number().describe("One that several conditions of a unit heard is counted once."),
  delivered: z.number().nullable().describe("The share of rewrites that did not fall back. Null with none."),
  changed: z.number().nullable().describe("The share of rewrites in which a word changed. Null with none."),
  expects: expectationSchema.nullable().describe("Null where the arm names no measure that suits its language."),
  passed: z.boolean(),
  reason: z.string().describe("What was checked, by which model if any, and what came out."),
  measures: z.array(measureChangeSchema),
  notes: z.array(z.string()).describe("The measures' notes, each once."),
  judged: z.array(judgedSchema).describe("What the judge found, for each step that no measure can check."),
  callsToCheck: z
    .number()
    .describe("The calls that the judge's check has yet to make. Until then the arm is unchecked."),
});
export type Manipulation = z.output<typeof manipulationSchema>;

function signed(value: number): string {
  return value.toLocaleString("en", {
    minimumSignificantDigits: 3,
    maximumSignificantDigits: 3,
    signDisplay: "exceptZero",
  });
}

function asExpected(
  { label, estimate, ci, games, note }: MeasureChange,
  direction: "higher" | "lower",
  cluster: string,
): Finding {
  if (estimate === null) return { passed: false, reason: `${label} should be ${direction}. ${note}` };
  if (!ci) {
    const reason = `${label} should be ${direction}, and changed by ${signed(estimate)}, but an interval takes six ${cluster}s and this has ${games}.`;
    return { passed: false, reason };
  }
  const change = `${signed(estimate)} ${formatInterval(ci, signed)}`;
  const moved = ci[0] > 0 ? "higher" : ci[1] < 0 ? "lower" : null;
  return moved === direction
    ? { passed: true, reason: `${label} came out ${direction}, as intended: ${change}.` }
    : {
        passed: false,
        reason: `${label} should be ${direction}, but ${moved ? `came out ${moved}` : "the change is unclear"}: ${change}.`,
      };
}

function measuresOf(reading: Reading, infer: Parameters<typeof shiftsOf>[1], cluster: string): MeasureChange[] {
  const { rewrites, pairOf, barrier, hasPlaceholders } = reading;
  if (hasPlaceholders) return noShifts(PLACEHOLDERS);
  if (barrier?.to === "all") return noShifts(barrier.note);
  const games = [...groupBy(rewrites, ({ game }) => game).values()].map((own) => own.map(pairOf));
  const shifts = shiftsOf(games, infer, cluster);
  if (!barrier) return shifts;
  return noShifts(barrier.note).map((none, at) => (isForEnglish(none.measure) ? none : (shifts[at] as MeasureChange)));
}

function notesOn(arm: string, measures: readonly MeasureChange[]): string[] {
  return [...groupBy(measures, ({ note }) => note)].flatMap(([note, own]) => {
    const labels = own.length < measures.length ? own.map(({ label }) => label) : [];
    return note ? `${[arm, ...labels].join(", ")}: ${note}` : [];
  });
}

/** Fallbacks count as delivered unchanged, since that is what the listeners heard. */
export function manipulationOf(
  spec: StudySpec,
  rewrites: readonly ArmRewrite[],
  answers: CheckAnswers,
  { cluster } = nounsOf(),
): Manipulation[] {
  const infer = createInference({ seed: spec.seed, bootstrap: false });
  return spec.arms.map((arm): Manipulation => {
    const reading = readingOf(spec, arm, rewrites);
    const expects = (reading.isMeasured && reading.arm.expects) || null;
    const measures = measuresOf(reading, infer, cluster);
    const change = changeIn(reading);
    const target = measures.find(({ measure }) => measure === expects?.measure);
    const isReadable = reading.rewrites.length > 0 && !reading.hasPlaceholders;
    const measured = expects && target && isReadable ? [asExpected(target, expects.direction, cluster)] : [];
    const {
      findings = [],
      judged = [],
      callsToCheck = 0,
    } = reading.isJudged && change.passed ? judgementOf(spec, arm, reading, answers, cluster) : {};
    const checks = [...measured, ...findings];
    // That words changed goes without saying beside a closer check.
    const all = change.passed && checks.length > 0 ? checks : [...checks, change];
    return {
      arm: reading.arm.name,
      rewrites: reading.rewrites.length,
      delivered: shareOf(reading, ({ verdict }) => verdict !== "fallback"),
      changed: shareOf(reading, reading.differs),
      expects,
      passed: all.every(({ passed }) => passed),
      reason: all.map(({ reason }) => reason).join(" "),
      measures,
      notes: notesOn(reading.arm.name, measures),
      judged,
      callsToCheck,
    };
  });
}
