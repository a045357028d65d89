// A study's plan as a document, to be registered before any result exists.
import { levelOf, measuredIn, nounsOf, type Preregistration, type StudySpec } from "@ceteris/experiment";
import { usesSimulation } from "@ceteris/runner";
import { armOf } from "@ceteris/wording";
import { list, paragraph, type Report, section } from "./document";
import { factorLines, levelRules } from "./levels";
import { verdictRules } from "./methods";
import { listed } from "./phrases";

export function planDocument(spec: StudySpec, plan: Preregistration, launchedAt: string | null): Report {
  const { item, cluster } = nounsOf(spec);
  const outcomes = measuredIn(spec).filter(({ name }) => plan.primary.includes(name));
  const margin = (name: string): string => (name in plan.margins ? ` Its margin is ${plan.margins[name]}.` : "");
  const size =
    spec.looks.length > 0
      ? `The study may end at ${listed(plan.looks.map(String))} ${item}s, each at a level of ${Number(levelOf(spec).toPrecision(3))}.`
      : `The study is to end at ${plan.looks[0]} ${item}s, at a level of 0.05. To have the hash cover that size, list it under looks.`;
  const tests = `The contrasts are ${listed(plan.contrasts)}, under ${listed(plan.models)}. Each is tested by flipping the signs of whole ${cluster}s, and Holm's method corrects all primary tests together. ${size}`;
  return {
    title: `The plan of ${spec.name}`,
    marks: usesSimulation({ kind: "study", spec }) ? ["Simulated"] : [],
    blocks: [
      paragraph(`Its SHA-256 is ${plan.hash}.`),
      paragraph(
        launchedAt
          ? `The study was launched on ${launchedAt.slice(0, 10)}, before this was written, and this is the plan that was fixed then.`
          : "No study of this name had been launched in this installation when this was written.",
      ),
      ...section("Arms", [list(spec.arms.map(armOf).map(({ name, summary }) => `${name}: ${summary}`))]),
      ...section("Factors", [list(factorLines(spec))]),
      ...section("Primary outcomes", [list(outcomes.map(({ name, meaning }) => `${name}: ${meaning}${margin(name)}`))]),
      ...section("Tests", [paragraph(tests), paragraph(verdictRules(spec)), paragraph(levelRules(spec))]),
      ...section("What the hash covers", [paragraph(plan.covered ?? "")]),
    ],
  };
}
