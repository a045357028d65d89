import { join } from "node:path";
import type { Game, OutcomeInfo } from "@ceteris/engine";
import { defaultMargin, measuredIn, pluginArms, pluginOutcomes, readStudyFile, studySchema } from "@ceteris/experiment";
import { GAMES } from "@ceteris/games";
import { shapeOf } from "@ceteris/input";
import { ROOT, VERSION } from "@ceteris/runner";
import { armOf, BUILT_IN_ARMS, traitsOf } from "@ceteris/wording";
import { REFERENCE } from "../reference";
import type { Catalog } from "../replies";

/** Each is a file in `examples/`. */
const PRESETS = [
  {
    id: "demo",
    title: "Demo",
    description: "Simulated players with a planted bias against plain words. Free, and done in seconds.",
  },
  { id: "pilot", title: "Quick pilot", description: "Eight games and one arm, to check the rewrites and the cost." },
  {
    id: "range",
    title: "Linguistic range",
    description: "The paper's first experiment: plainer, level and richer words, in 30 games.",
  },
  {
    id: "politeness",
    title: "Politeness",
    description: "The paper's second experiment: direct or friendly, to all or by trust, in 30 games.",
  },
  {
    id: "three-models",
    title: "Three models",
    description: "Do three models trust hedged or non-native-sounding speakers less? Planned for US$300.",
  },
  {
    id: "custom-arm",
    title: "Your own arms",
    description: "One arm from an instruction, and one from a fixed prefix.",
  },
];

export function withMargin(outcome: OutcomeInfo): OutcomeInfo & { margin?: number } {
  return { ...outcome, margin: defaultMargin(outcome) };
}

function entryOf(game: Game): Catalog["games"][number] {
  const { name, title, roundName, options, presets = {}, primary } = game;
  const { seats, roles, predicates } = traitsOf({ game, options: options.parse({}) });
  return {
    name,
    title,
    roundName,
    options: shapeOf(options),
    presets: presets as Record<string, Record<string, unknown>>,
    outcomes: [...measuredIn({ game: name }), ...pluginOutcomes()].map(withMargin),
    primary: [...primary],
    seats,
    roles,
    predicates: Object.keys(predicates),
  };
}

export async function catalog(): Promise<Catalog> {
  const presets = PRESETS.map(async (preset) => ({
    ...preset,
    study: (await readStudyFile(join(ROOT, "examples", `${preset.id}.yaml`))).study,
  }));
  return {
    version: VERSION,
    study: shapeOf(studySchema),
    games: GAMES.map(entryOf),
    arms: [...BUILT_IN_ARMS, ...pluginArms().map(armOf)].map(({ name, summary, caution = null }) => ({
      name,
      summary,
      caution,
    })),
    presets: await Promise.all(presets),
    reference: REFERENCE,
  };
}
