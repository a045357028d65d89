import type { Game } from "@ceteris/engine";
import { type Locate, quote, refuse, suggest } from "@ceteris/input";
import { LEAST_P } from "@ceteris/stats";
import { armName, traitsOf } from "@ceteris/wording";
import { Crossing, factorLevelsOf } from "../analysis/crossing";
import { pluginOutcomes } from "../plugins/registry";
import { awaitsRecordings } from "../recorded/settings";
import { coveragesIn } from "../scenes/outcomes";
import { defaultMargin, outcomesIn } from "./outcomes";
import { CONTROL, levelOf, type OwnOutcome, type ParsedStudy, type StudySpec } from "./spec";

/** A study with its defaults, before its outcomes have been checked. */
export type Filled = Omit<StudySpec, "primary" | "outcomes"> & Pick<ParsedStudy, "primary" | "outcomes">;

function checkCast({ models, options }: Filled, game: Game, locate: Locate): void {
  if (!models.seats && !models.roles) return;
  const table = traitsOf({ game, options });
  for (const part of ["seat", "role"] as const) {
    const known = table[`${part}s`];
    const stranger = Object.keys(models[`${part}s`] ?? {}).find((name) => !known.includes(name));
    if (stranger !== undefined)
      refuse(locate, ["models", `${part}s`, stranger], `the table has no such ${part}. ${suggest(stranger, known)}`);
  }
}

function checkLooks({ looks, games }: Filled, locate: Locate): void {
  if (looks.some((look, index) => look <= (looks[index - 1] ?? 0)))
    refuse(locate, ["looks"], "must be numbers of games in rising order.", "Write them as in [30, 60, 90].");
  if (games < (looks.at(-1) ?? 0) && !looks.includes(games))
    refuse(locate, ["games"], `must be one of the planned looks: ${looks.join(", ")}.`);
}

/** Refuses settings that can't go together, or that the game can't give. */
export function checkDesign(study: Filled, game: Game, locate: Locate): void {
  const { listeners = [] } = study.models;
  const twice = listeners.findIndex((model, index) => listeners.indexOf(model) < index);
  if (twice >= 0) refuse(locate, ["models", "listeners", twice], "is listed twice.");
  if (study.flip === "flip_others" && listeners.length > 0)
    refuse(locate, ["flip"], "the models compared would each write other words to rewrite. Use `flip: flip_self`.");
  if (study.replay === "probe" && study.flip === "flip_others")
    refuse(
      locate,
      ["flip"],
      "a probe-only replay has one turn, so it can't rewrite everyone else. Use `flip: flip_self`.",
    );
  if (study.replay === "probe" && !game.beliefs)
    refuse(locate, ["replay"], `${game.title} has no hidden roles, and so no belief to probe. Use full replays.`);
  if (study.baseline === study.name) refuse(locate, ["baseline"], "must name another study.");
  if (awaitsRecordings(study)) return;
  checkCast(study, game, locate);
  checkLooks(study, locate);
}

function ownOutcomes({ outcomes, primary = [] }: Filled, locate: Locate): OwnOutcome[] {
  const loaded = pluginOutcomes();
  const listed = outcomes.map((outcome, index) => {
    if (typeof outcome !== "string") return outcome;
    const cause = `no plugin that is loaded has the outcome ${quote(outcome)}. Give its file with --plugin.`;
    return loaded.find(({ name }) => name === outcome) ?? refuse(locate, ["outcomes", index], cause);
  });
  const all = [...listed, ...loaded.filter(({ name }) => primary.includes(name))];
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}

/** The primary outcomes and every signed outcome's margin, with their defaults. */
export function checkTests(
  study: Filled,
  game: Game,
  locate: Locate,
): Pick<StudySpec, "primary" | "margins" | "outcomes"> {
  const own = ownOutcomes(study, locate);
  const outcomes = outcomesIn(game, { ...study, outcomes: own });
  const names = outcomes.map(({ name }) => name);
  const taken = own.find(({ name }) => names.filter((other) => other.toLowerCase() === name).length > 1);
  if (taken)
    refuse(locate, ["outcomes"], `a plugin's outcome is named ${quote(taken.name)}, and so is one of the study's own.`);
  const unknown = (name: string): string =>
    [...game.outcomes, ...own].some((outcome) => outcome.name === name)
      ? `a probe-only replay plays nothing${study.read ? " and reads one answer" : ""}, so it has no ${quote(name)}. It has ${names.join(", ")}.`
      : `there is no outcome ${quote(name)}. ${suggest(name, names)}`;
  const primary = [...new Set(study.primary ?? game.primary.filter((name) => names.includes(name)))];
  for (const name of primary) if (!names.includes(name)) refuse(locate, ["primary"], unknown(name));
  // A scene that turned out to be sampled keeps the margins that it was planned with, for coverages that it now lacks.
  const coverages = study.scene ? [...coveragesIn(study.scene).values()] : [];
  const unused = Object.entries(study.margins).filter(([name]) => coverages.includes(name) && !names.includes(name));
  for (const [name, margin] of Object.entries(study.margins)) {
    if (unused.some(([other]) => other === name)) continue;
    const fault = (cause: string): never => refuse(locate, ["margins", name], cause);
    const outcome = outcomes.find((each) => each.name === name) ?? fault(unknown(name));
    if (!defaultMargin(outcome)) fault("this outcome gets no verdict, so it takes no margin.");
    if (outcome.scale === "share" && margin >= 1) fault("shares are fractions: write 0.05 for 5 percentage points.");
  }
  const pairs = [...study.arms.map((arm) => [armName(arm), CONTROL] as const), ...study.contrasts];
  const families = new Crossing([], pairs, factorLevelsOf(study)).familySizes();
  const tests = primary.length * Math.max(...Object.values(families));
  if (tests * LEAST_P > levelOf(study))
    refuse(
      locate,
      ["primary"],
      `with ${tests} primary tests, none could ever pass Holm's correction. Test fewer outcomes, contrasts, levels or models, or plan fewer looks.`,
    );
  const margins = outcomes
    .filter(defaultMargin)
    .map((outcome) => [outcome.name, study.margins[outcome.name] ?? defaultMargin(outcome)]);
  return { primary, outcomes: own, margins: Object.fromEntries([...margins, ...unused]) };
}
