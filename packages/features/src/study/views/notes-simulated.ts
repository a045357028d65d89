import { type Duty, dutiesIn, listed, type StudySpec } from "@ceteris/experiment";
import { isSimulated, modelOf } from "@ceteris/models";

const MADE: Record<Duty["work"], string> = {
  answers: "the answers",
  talk: "the talk",
  rewrites: "the rewrites",
  checks: "the gate's judgements",
};

function each(duties: readonly Duty[], of: (duty: Duty) => string): string[] {
  return [...new Set(duties.map(of))];
}

/** What is simulated in a study, and what that leaves of its results. False if no simulated model is called. */
export function simulationNote(spec: StudySpec): string | false {
  const duties = dutiesIn(spec);
  const simulated = duties.filter(({ model }) => isSimulated(modelOf(model, spec)));
  if (simulated.length === 0) return false;
  const opening = `Simulated (${each(simulated, ({ part }) => part).join(", ")})`;
  const answering = duties.filter(({ work }) => work === "answers");
  const [fake, real] = [true, false].map((is) =>
    answering.filter(({ model }) => isSimulated(modelOf(model, spec)) === is),
  ) as [Duty[], Duty[]];
  const models = (of: readonly Duty[]): string => listed(each(of, ({ model }) => model));
  // Compared listeners each have results of their own. Any other simulated answer is mixed into all of them.
  if (real.length === 0 || fake.some(({ part }) => part !== "listeners"))
    return `${opening}: these results say nothing about any language model.`;
  const shaping = each(
    simulated.filter(({ work }) => work !== "answers"),
    ({ work }) => MADE[work],
  );
  const sentences = [
    fake.length > 0 && `the results of ${models(fake)} say nothing about any language model.`,
    shaping.length > 0 && `${listed(shaping)} came from a script, and not from a language model.`,
    `the answers of ${models(real)} are real${shaping.length > 0 ? ", and show how such simulated words are heard" : ""}.`,
  ].filter((sentence) => sentence !== false);
  return `${opening}: ${sentences.map((text, index) => (index > 0 ? text.replace(/^t/, "T") : text)).join(" ")}`;
}
