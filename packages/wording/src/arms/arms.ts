import { type Arm, hasStyle, type Step } from "../arm";
import { coded } from "./coded";
import { type ArmSpec, type ArmStep, ownTrait, stepsOf } from "./custom";
import { limited } from "./limits";
import { ownArm } from "./own";
import { POLITENESS_ARMS } from "./politeness";
import { RANGE_ARMS } from "./range";
import { STYLE_ARMS } from "./styles";

export const BUILT_IN_ARMS: readonly Arm[] = [...RANGE_ARMS, ...POLITENESS_ARMS, ...STYLE_ARMS];

export function armName(spec: ArmSpec): string {
  return typeof spec === "string" ? spec : spec.name;
}

function stepArm(name: string, step: ArmStep): Arm {
  const own = (): Arm => (step.plugin ? coded(ownArm(name, step), step) : ownArm(name, step));
  const arm = step.from ? BUILT_IN_ARMS.find((each) => each.name === step.from) : own();
  if (!arm) throw new RangeError(`There is no built-in arm "${step.from}".`);
  return { ...arm, summary: step.summary ?? arm.summary };
}

/** A rewriter that ignored a style would make it look harmless, so where no measure can show that, the gate does. */
function unmeasured(arm: Arm): Arm {
  return {
    ...arm,
    treatment(setting) {
      const treatment = arm.treatment(setting);
      return treatment?.kind === "rewrite" && hasStyle(treatment) ? { ...treatment, unmeasured: true } : treatment;
    },
  };
}

/** It expects nothing of a measure, since one step may undo what another does to it. */
function inSteps(name: string, steps: readonly Arm[]): Arm {
  const all = <Item>(of: (step: Arm) => readonly Item[] | Item | undefined): Item[] => [
    ...new Set(steps.flatMap((step) => of(step) ?? [])),
  ];
  const spoken = steps.findLast(({ variety }) => variety);
  const variety = spoken?.variety && { ...spoken.variety, isLanguage: steps.some((step) => step.variety?.isLanguage) };
  return {
    name,
    summary: steps.map(({ summary }, index) => `${index === 0 ? "First" : "Then"}: ${summary}`).join(" "),
    caution: all<string>(({ caution }) => caution).join(" ") || undefined,
    question: (spoken ?? steps.findLast(({ question }) => question))?.question,
    waive: all(({ waive }) => waive),
    needs: all(({ needs }) => needs),
    ...(steps.every(({ isGiven }) => isGiven) && { isGiven: true }),
    ...(variety && { variety }),
    steps,
    treatment(setting) {
      const treatments = steps.map((step) => step.treatment(setting) as Step | null);
      return treatments.some(Boolean) ? { kind: "steps", condition: name, steps: treatments } : null;
    },
  };
}

export function armOf(spec: ArmSpec): Arm {
  const name = armName(spec);
  const steps = stepsOf(spec).map((step) => stepArm(name, step));
  const base = steps.length > 1 ? inSteps(name, steps.map(unmeasured)) : (steps[0] as Arm);
  const own = typeof spec === "string" ? { name } : spec;
  const { summary = base.summary, expects = base.expects, question = base.question } = own;
  const arm = limited({ ...base, name, summary, expects, question, trait: ownTrait(spec) }, own);
  return expects ? arm : unmeasured(arm);
}
