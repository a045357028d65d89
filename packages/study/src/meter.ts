import type { Transcript } from "@ceteris/engine";
import { costOf, isSimulated, priceOf, type Question, textsToScore } from "@ceteris/models";
import { modelsIn } from "./cast";
import type { PlaySpec } from "./spec";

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

/** Counts what simulated players are asked, as a real model would be billed for it. */
export class Meter {
  /** How many calls of the whole run each call stands for. */
  weight = 1;
  private readonly usage = new Map<string, Usage>();
  private readonly isReal: boolean;

  constructor(private readonly spec: PlaySpec) {
    this.isReal = modelsIn(spec.models).some(
      ({ path, model }) => !isSimulated(model) && !["rewriter", "judge"].includes(String(path[0])),
    );
  }

  count({ mode, model, messages }: Question<unknown>, answer: unknown): void {
    const used = this.usage.get(model) ?? { calls: 0, promptTokens: 0, completionTokens: 0 };
    const tokens = (characters: number, spoken: boolean): number =>
      (this.weight * characters * (spoken && this.isReal ? WORDINESS : 1)) / CHARACTERS_PER_TOKEN;
    used.calls += this.weight;
    if (mode === "score") used.promptTokens += tokens(textsToScore(messages).join("").length, true);
    else {
      for (const { role, parts } of messages) used.promptTokens += tokens(parts.join("\n").length + 1, role === "user");
      used.completionTokens += tokens(JSON.stringify(answer).length, true);
    }
    this.usage.set(model, used);
  }

  private total(of: (used: Usage, model: string) => number): number {
    return [...this.usage].reduce((sum, [model, used]) => sum + of(used, model), 0);
  }

  tokens(): number {
    return this.total(({ promptTokens, completionTokens }) => promptTokens + completionTokens);
  }

  /** `sample` says what was played. */
  estimate(baselines: readonly Transcript[], sample: string): Omit<Estimate, "units" | "replays"> {
    const { games, prices, concurrency } = this.spec;
    const models = [...this.usage.keys()];
    const cost = (cached: number): number =>
      this.total((used, model) =>
        costOf(priceOf(model, prices) ?? { input: 0, output: 0 }, {
          ...used,
          cachedTokens: cached * used.promptTokens,
        }),
      );
    const unpricedModels = models.filter((model) => !priceOf(model, prices));
    const longestGame = this.isReal
      ? 2 * Math.max(0, ...baselines.map(({ steps }) => steps.length)) * SECONDS_PER_CALL
      : 0;
    const busy = this.total(
      ({ calls }, model) => calls * (isSimulated(model) ? SECONDS_PER_SIMULATED_CALL : SECONDS_PER_CALL / concurrency),
    );
    const forRealModels = [
      `A token is ${CHARACTERS_PER_TOKEN} characters, a real player says ${WORDINESS} times as much as a simulated one, and no model reasons before it answers.`,
      `The low cost has ${CACHED_SHARE * 100}% of prompt tokens cached, and the high cost none.`,
      `A call takes ${SECONDS_PER_CALL} seconds, with ${concurrency} in flight and no rate limit.`,
    ];
    return {
      games,
      calls: Math.round(this.total(({ calls }) => calls)),
      promptTokens: Math.round(this.total(({ promptTokens }) => promptTokens)),
      completionTokens: Math.round(this.total(({ completionTokens }) => completionTokens)),
      costUsd: unpricedModels.length > 0 ? null : { low: cost(CACHED_SHARE), high: cost(0) },
      unpricedModels,
      seconds: Math.ceil(Math.max(longestGame, busy)),
      assumptions: [
        `Scaled up from ${sample}, played by simulated players. A real model's games may run longer or shorter.`,
        ...(models.every(isSimulated) ? [] : forRealModels),
      ],
    };
  }
}
