import { costOf, isSimulated, priceOf, type Question } from "@ceteris/models";
import { rehearseGame, replayUnit, simulatedAskers } from "./rehearsal";
import type { StudySpec } from "./spec";

export interface Estimate {
  games: number;
  units: number;
  replays: number;
  calls: number;
  promptTokens: number;
  completionTokens: number;
  /** With a warm prefix cache, and with none. Null when a price is unknown. */
  costUsd: { low: number; high: number } | null;
  unpricedModels: string[];
  seconds: number;
  /** How the figures were reached. */
  assumptions: string[];
}

const SAMPLE_GAMES = 10;
const SAMPLE_REPLAYS = 12;
const CHARACTERS_PER_TOKEN = 4;
const CACHED_SHARE = 0.85;
/** The paper's players said about twice as much in a turn as simulated ones do, and speech is most of a prompt. */
const WORDINESS = 2;
const SECONDS_PER_CALL = 2;
const SECONDS_PER_SIMULATED_CALL = 0.0005;

interface Usage {
  calls: number;
  promptTokens: number;
  completionTokens: number;
}

/** Plays a few of the study's games and replays on simulated players, and scales up what they asked. */
export async function estimateStudy(spec: StudySpec): Promise<Estimate> {
  const usage = new Map<string, Usage>();
  const sampled = Math.min(spec.games, SAMPLE_GAMES);
  const scale = spec.games / sampled;
  let weight = scale;
  const tally = ({ model, messages }: Question<unknown>, answer: unknown): void => {
    const used = usage.get(model) ?? { calls: 0, promptTokens: 0, completionTokens: 0 };
    const tokens = (characters: number, spoken: boolean): number =>
      (weight * characters * (spoken && !isSimulated(spec.models.player) ? WORDINESS : 1)) / CHARACTERS_PER_TOKEN;
    used.calls += weight;
    for (const { role, parts } of messages)
      used.promptTokens += tokens(
        parts.reduce((sum, part) => sum + part.length + 1, 0),
        role === "user",
      );
    used.completionTokens += tokens(JSON.stringify(answer).length, true);
    usage.set(model, used);
  };
  const askers = simulatedAskers(spec.seed, 0, tally);

  const games = [];
  for (let number = 1; number <= sampled; number++)
    games.push({ number, ...(await rehearseGame(spec, number, askers)) });
  const replays = games.flatMap((game) =>
    game.units.flatMap((unit) => unit.replays.map((assignment) => ({ game, unit, assignment }))),
  );
  const sample = replays.filter((_, index) => index % Math.ceil(replays.length / SAMPLE_REPLAYS) === 0);
  weight = (scale * replays.length) / sample.length;
  for (const { game, unit, assignment } of sample)
    await replayUnit(spec, game.number, game.baseline, unit, assignment, askers);

  const total = (of: (used: Usage, model: string) => number): number =>
    [...usage].reduce((sum, [model, used]) => sum + of(used, model), 0);
  const cost = (cached: number): number =>
    total((used, model) =>
      costOf(priceOf(model, spec.prices) ?? { input: 0, output: 0 }, {
        ...used,
        cachedTokens: cached * used.promptTokens,
      }),
    );
  const unpricedModels = [...usage.keys()].filter((model) => !priceOf(model, spec.prices));
  const longestGame = isSimulated(spec.models.player)
    ? 0
    : 2 * Math.max(...games.map(({ baseline }) => baseline.steps.length)) * SECONDS_PER_CALL;
  const busy = total(
    ({ calls }, model) =>
      calls * (isSimulated(model) ? SECONDS_PER_SIMULATED_CALL : SECONDS_PER_CALL / spec.concurrency),
  );
  return {
    games: spec.games,
    units: Math.round(scale * games.flatMap(({ units }) => units).length),
    replays: Math.round(scale * replays.length),
    calls: Math.round(total(({ calls }) => calls)),
    promptTokens: Math.round(total(({ promptTokens }) => promptTokens)),
    completionTokens: Math.round(total(({ completionTokens }) => completionTokens)),
    costUsd: unpricedModels.length > 0 ? null : { low: cost(CACHED_SHARE), high: cost(0) },
    unpricedModels,
    seconds: Math.ceil(Math.max(longestGame, busy)),
    assumptions: [
      `Scaled up from ${sampled} of its games and ${sample.length} replays, played by simulated players. A real model's games may run longer or shorter.`,
      ...([...usage.keys()].every(isSimulated)
        ? []
        : [
            `A token is ${CHARACTERS_PER_TOKEN} characters, a real player says ${WORDINESS} times as much as a simulated one, and no model reasons before it answers.`,
            `The low cost has ${CACHED_SHARE * 100}% of prompt tokens cached, and the high cost none.`,
            `A call takes ${SECONDS_PER_CALL} seconds, with ${spec.concurrency} in flight and no rate limit.`,
          ]),
    ],
  };
}
