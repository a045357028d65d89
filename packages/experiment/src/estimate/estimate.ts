import { playThrough } from "@ceteris/agents";
import { begin, type Deal, type Transcript } from "@ceteris/engine";
import { InputError } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import { armOf } from "@ceteris/wording";
import { copyNotes } from "../analysis/clusters";
import { firstNumbers, groupBy } from "../collections";
import { agentFor, type Cast } from "../design/cast";
import { conditionsOf } from "../design/factors";
import { beforeTrial } from "../design/reading";
import type { PlaySpec, StudySpec } from "../design/spec";
import { armRewritesOf, meterChecks } from "../manipulation/dry-run";
import type { ArmRewrite } from "../manipulation/reading";
import { pluginParts } from "../plugins/registry";
import { recordingNotes } from "../recorded/notes";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayConditions } from "../replay/run-replay";
import { branchName } from "../replay/units";
import { itemNotes } from "../scenes/check-items";
import { withChance } from "./estimate-range";
import { type Estimate, Meter } from "./meter";

/** A smaller run plays this many too: those beyond its own only show how much games vary. */
const SAMPLE_GAMES = 10;
const SAMPLE_REPLAYS = 12;
/** Items are quick to play, and their lengths vary more than games'. */
const SAMPLE_ITEMS = 200;
/** Each is played under every condition, so a study with factors makes do with fewer. */
const FEWEST_ITEMS = 30;

/** `count` items at even steps, so no stretch is missed. `start` is a share of one step: if it is random, all items are equally likely. */
function spaced<Item>(items: readonly Item[], count: number, start: number): Item[] {
  return Array.from({ length: count }, (_, step) => items[Math.floor(((step + start) * items.length) / count)] as Item);
}

/** The numbers of the games to play. A file of items or a collection may be sorted, so its sample is spread over all of it. */
function sampleOf({ scene, recorded, games }: StudySpec): number[] {
  return scene || recorded
    ? spaced(firstNumbers(games), Math.min(games, SAMPLE_ITEMS), 0.5)
    : firstNumbers(SAMPLE_GAMES);
}

async function simulateStudy(spec: StudySpec): Promise<Estimate> {
  const meter = new Meter(spec);
  const askers = simulatedAskers(spec.seed, 0, (question, answer, branch) => {
    const isPlayedAlready = spec.baseline && !branch.includes("/") && !question.place.path.startsWith("rewrite/");
    meter.count(question, answer, isPlayedAlready ? 0 : undefined);
  });
  const numbers = sampleOf(spec);
  const sampled = Math.min(spec.games, numbers.length);
  const scale = spec.games / sampled;
  const played = [];
  for (const [index, number] of numbers.entries()) {
    meter.weight = index < sampled ? scale : 0;
    played.push({ number, ...(await simulateGame(spec, number, askers)) });
  }
  const games = played.slice(0, sampled);

  // What a replay costs goes by how far into its game it forks.
  const replays = games
    .flatMap((game) => game.units.flatMap((unit) => unit.replays.map((assignment) => ({ game, unit, assignment }))))
    .sort((a, b) => a.unit.round - b.unit.round || a.unit.fork - b.unit.fork);
  // Arms differ in what they cost, so each is sampled apart.
  const arms = [...groupBy(replays, ({ assignment }) => assignment.arm).values()];
  const conditions = conditionsOf(spec);
  const crossed = new Set(conditions.map(({ condition }) => condition)).size;
  const mostItems = Math.max(FEWEST_ITEMS, Math.ceil(SAMPLE_ITEMS / crossed));
  const mostPerArm = spec.scene || spec.recorded ? mostItems : Math.ceil(SAMPLE_REPLAYS / arms.length);
  let replayed = 0;
  const rewrites: ArmRewrite[] = [];
  const start = seededRandom(spec.seed, "sample of replays").float();
  for (const [index, own] of arms.entries()) {
    const count = Math.min(own.length, mostPerArm);
    // Each arm starts a little further on, so that their errors cancel.
    const sample = spaced(own, count, (start + index / arms.length) % 1);
    meter.weight = (scale * own.length) / count;
    replayed += count;
    for (const { game, unit, assignment } of sample) {
      const { number, baseline } = game;
      const [first] = await Promise.all(replayConditions(spec, number, baseline, unit, assignment, conditions, askers));
      rewrites.push(...armRewritesOf(number, assignment.arm, first?.rewrites ?? []));
    }
  }
  await meterChecks(spec, rewrites, askers, meter);
  const estimate = {
    units: Math.round(scale * games.flatMap(({ units }) => units).length),
    replays: Math.round(scale * replays.length * conditions.length),
    cells: conditions.length,
    ...meter.estimate(
      spec.baseline ? [] : games.map(({ baseline }) => baseline),
      `${sampled} of its ${spec.scene ? "items" : "games"} and ${replayed} replays`,
    ),
  };
  if (spec.factors)
    estimate.assumptions.push(
      `Every arm and control runs in each of ${conditions.length} cells, one for each combination of levels. What is rewritten up to the fork is paid for once.`,
    );
  if (spec.arms.some((arm) => armOf(arm).variety?.isLanguage))
    estimate.assumptions.push(
      "A translation is counted as being as long as its original. Some languages take several times the tokens, to write and for each listener to read.",
    );
  estimate.assumptions.push(...copyNotes(spec, spec.games));
  // Games that are data are counted as they are, so chance has no part in their size.
  const notes = spec.scene
    ? itemNotes(spec.scene, spec.games, spec.factors)
    : spec.recorded && recordingNotes(spec.recorded);
  if (notes) return { ...estimate, assumptions: [...estimate.assumptions, ...notes] };
  const sizes = played.map(({ units }) => units.flatMap((unit) => unit.replays).length);
  return withChance(estimate, sizes, sampled);
}

/** Plays a few of the study's games and replays on simulated players, and scales up what they asked. */
export async function estimateStudy(given: StudySpec): Promise<Estimate> {
  const spec = beforeTrial(given);
  const estimate = await simulateStudy(spec).catch((error: unknown) => {
    if (pluginParts(spec).length === 0) throw error;
    throw new InputError(
      `A plugin failed on a simulated game: ${error instanceof Error ? error.message : String(error)}`,
    );
  });
  if (given.read !== "auto" || spec.read === "logprobs") return estimate;
  const unknown =
    "Answers are taken to be sampled. If the launch finds that the models give log-probabilities, they are read, which costs no more.";
  return { ...estimate, assumptions: [...estimate.assumptions, unknown] };
}

/** The same for plain games. The first `atLeast` are played, so that every line-up is among them. */
export async function estimateGames(
  spec: PlaySpec & { deals: number },
  tableOf: (number: number) => { deal: Deal; cast: Cast },
  atLeast = 1,
): Promise<Estimate> {
  const meter = new Meter(spec);
  const sampled = Math.min(spec.games, atLeast * Math.ceil(SAMPLE_GAMES / atLeast));
  const played: Transcript[] = [];
  const tokens: number[] = [];
  for (let number = 1; number <= Math.max(sampled, SAMPLE_GAMES); number++) {
    meter.weight = number <= sampled ? spec.games / sampled : 0;
    const alone = new Meter(spec);
    const askers = simulatedAskers(spec.seed, 0, (question, answer) => {
      meter.count(question, answer);
      alone.count(question, answer);
    });
    const { deal, cast } = tableOf(number);
    const agent = agentFor(spec, deal, askers(branchName(number)), cast);
    played.push((await playThrough(begin(deal), Number.POSITIVE_INFINITY, agent)).transcript);
    tokens.push(alone.tokens());
  }
  const estimate = {
    units: 0,
    replays: 0,
    cells: 1,
    ...meter.estimate(played.slice(0, sampled), `${sampled} of its games`),
  };
  // Prompts grow as a game goes on, so its cost varies more than its length does.
  return withChance(estimate, tokens, sampled, spec.deals);
}
