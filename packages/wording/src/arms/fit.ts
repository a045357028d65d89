import { ENGLISH_MEASURES } from "../arm";
import { type Setup, traitsOf } from "../traits";
import { isEnglish } from "../variety";
import { armOf, BUILT_IN_ARMS } from "./arms";
import { type ArmSpec, stepsOf } from "./custom";
import { BY_TRUST } from "./limits";

export interface ArmFault {
  /** Within the arm. */
  path: (string | number)[];
  cause: string;
}

/** Where a field of one of the arm's steps is. A built-in arm that is given by its name has no fields. */
export function stepPath(spec: ArmSpec, index: number, field: string): ArmFault["path"] {
  if (typeof spec === "string") return [];
  if (!spec.steps) return [field];
  return typeof spec.steps[index] === "string" ? ["steps", index] : ["steps", index, field];
}

/** Why an arm means nothing for originals in `language`, or after one of its own steps; null if it does. With no `language` they are taken to be English. */
export function languageFault(spec: ArmSpec, language?: string): ArmFault | null {
  const arm = armOf(spec);
  const steps = stepsOf(spec);
  let spoken = language;
  for (const [index, { name, forEnglish, variety }] of (arm.steps ?? [arm]).entries()) {
    const { from = name, language: target } = steps[index] ?? {};
    const fault = (field: string, cause: string): ArmFault => ({ path: stepPath(spec, index, field), cause });
    if (forEnglish && spoken && !isEnglish(spoken))
      return fault(
        "from",
        `${from} is defined by the words and grammar of standard English, and the text that it gets is in ${spoken}. Use a style, or an instruction of your own.`,
      );
    if (from === "range.neutral" && index > 0)
      return fault("from", "range.neutral keeps the level of the speaker's own words, so it must be the first step.");
    if (!variety) continue;
    const [before, after] = [spoken ?? "", variety.name].map((each) => (isEnglish(each) ? "en" : each.toLowerCase()));
    if (before === after)
      return fault(target ? "language" : "variety", `the text is in ${spoken} already, so this would change nothing.`);
    spoken = variety.name;
  }
  const measure = typeof spec === "string" ? undefined : spec.expects?.measure;
  if (!measure || !language || isEnglish(language) || !ENGLISH_MEASURES.includes(measure)) return null;
  return {
    path: ["expects", "measure"],
    cause: `${measure} goes by English words, and the scene is in ${language}. Leave \`expects\` out, and a judge checks the arm.`,
  };
}

/** Why an arm can't be run in a game; null if it can. `suggest` names the nearest of the known names. */
export function armFault(
  spec: ArmSpec,
  setup: Setup & { language?: string },
  suggest: (name: string, known: readonly string[]) => string,
): ArmFault | null {
  const { title, camps } = setup.game;
  const within = title.replace(/^The scene$/, "a scene");
  const missing = (path: ArmFault["path"], lack: string, name: string, known: readonly string[]): ArmFault => ({
    path,
    cause: `${lack} ${JSON.stringify(name)}. ${suggest(name, known)}`,
  });
  const stranger = (
    field: string,
    given: readonly string[],
    lack: string,
    known: readonly string[],
  ): ArmFault | null => {
    const index = given.findIndex((name) => !known.some((each) => each.toLowerCase() === name.toLowerCase()));
    return index < 0 ? null : missing([field, index], `${title} has no ${lack}`, given[index] as string, known);
  };

  const builtIn = BUILT_IN_ARMS.map(({ name }) => name);
  for (const [index, { from, say }] of stepsOf(spec).entries()) {
    if (from !== undefined && !builtIn.includes(from))
      return missing(stepPath(spec, index, "from"), "there is no arm", from, builtIn);
    if (say && !setup.game.otherWording)
      return {
        path: stepPath(spec, index, "say"),
        cause: `only a scene has turns that you wrote yourself. In ${title}, use an instruction.`,
      };
  }
  const { predicates, listeners } = typeof spec === "string" ? {} : spec;
  if (predicates) {
    const known = Object.keys(traitsOf(setup).predicates);
    if (known.length === 0)
      return { path: ["predicates"], cause: `speech in ${within} has no predicates. Limit the arm by "listeners".` };
    const fault = stranger("predicates", predicates, "predicate", known);
    if (fault) return fault;
  }
  if (listeners) {
    const { seats, roles } = traitsOf(setup);
    const known = [...new Set([...seats, ...roles, ...camps, ...BY_TRUST])];
    const fault = stranger("listeners", listeners, camps.length > 0 ? "seat, role or camp" : "speaker", known);
    if (fault) return fault;
  }
  if (armOf(spec).needs?.includes("trust") && !traitsOf(setup).ranks) {
    return {
      path: [],
      cause: `it goes by whom the speaker trusts, and in ${within} nobody has rated the others before a round's talk. Use an arm that does not go by trust, such as "politeness.all_bald".`,
    };
  }
  return languageFault(spec, setup.language);
}
