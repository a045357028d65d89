import type { Transcript } from "@ceteris/engine";
import { namedObject } from "@ceteris/input";
import {
  billedSchema,
  costOf,
  isFromHub,
  isSimulated,
  type Message,
  modelOf,
  nameOf,
  priceOf,
  promptLength,
  type Question,
  reasoningAllowance,
  textsToScore,
  withEntry,
} from "@ceteris/models";
import { z } from "zod";
import { modelsIn } from "../design/cast";
import { listenerModelsOf } from "../design/factors";
import type { PlaySpec } from "../design/spec";
import { SIMULATED_WORDS } from "../scenes/simulated";
import { cachingOf, SentPrompts } from "./caching";

export const estimateSchema = namedObject("Estimate", {
  games: z.number(),
  units: z.number(),
  replays: z.number(),
  cells: z
    .number()
    .describe("The combinations of levels and listener models, in each of which every replay is played."),
  calls: z.number(),
  promptTokens: z.number(),
  completionTokens: z.number(),
  costUsd: z
    .object({ low: z.number(), high: z.number() })
    .nullable()
    .describe("With the cache warm and little reasoning, and with no hit and the most. Null when a price is unknown."),
  unpricedModels: z.array(z.string()),
  seconds: z.number(),
  assumptions: z.array(z.string()).describe("How the figures were reached."),
});
export type Estimate = z.output<typeof estimateSchema>;

export const CHARACTERS_PER_TOKEN = 4;
/** How much of its room a reasoning model is taken to use at least. It is a guess, and the high cost has all of it. */
export const THINKING_SHARE = 0.1;
/** The paper's players said about twice as much in a turn as simulated ones do, and speech is most of a prompt. */
const WORDINESS = 2;
/** What a model is taken to write in a scene, where a simulated one writes only a placeholder. */
const REPLY_TOKENS = 250;
const SECONDS_PER_CALL = 2;
const SECONDS_PER_SIMULATED_CALL = 0.0005;

interface Usage {
  model: string;
  tier?: "flex";
  calls: number;
  promptTokens: number;
  /** Those in prompts that are long enough for the provider's cache. */
  cacheableTokens: number;
  /** Those that an earlier prompt began with, where that start is long enough. */
  cachedTokens: number;
  completionTokens: number;
  /** The tokens that its calls leave for reasoning. */
  room: number;
}

const isPlaceholder = (text: string): boolean => text.includes(SIMULATED_WORDS);

/** Counts what simulated players are asked, as a real model would be billed for it. */
export class Meter {
  /** How many calls of the whole run each call stands for. */
  weight = 1;
  private readonly usage = new Map<string, Usage>();
  private readonly sent = new SentPrompts();
  private readonly isReal: boolean;
  private readonly wordiness: number;

  constructor(private readonly spec: PlaySpec) {
    const real = modelsIn({ ...spec.models, listeners: listenerModelsOf(spec) }).flatMap(({ path, model }) =>
      isSimulated(modelOf(model, spec)) ? [] : String(path[0]),
    );
    this.isReal = real.some((part) => !["rewriter", "judge"].includes(part));
    // A scene's words are given, and listeners who only answer a probe hear the very words of the simulated players.
    const onlyListen =
      "replay" in spec && spec.replay === "probe" && !real.some((part) => ["player", "seats", "roles"].includes(part));
    this.wordiness = this.isReal && !spec.scene && !spec.recorded && !onlyListen ? WORDINESS : 1;
  }

  /** A call of no weight still fills the cache. */
  count(asked: Question<unknown>, answer: unknown, weight = this.weight): void {
    const question = withEntry(asked, this.spec.entries);
    const { mode, model, entry, messages, tools, maxTokens } = question;
    const [toolText, schema] = [tools ? JSON.stringify(tools) : "", billedSchema(question)];
    const replyTokens = Math.min(REPLY_TOKENS, maxTokens);
    const placeholders = messages.flatMap(({ parts }) => (this.spec.scene ? parts.filter(isPlaceholder) : []));
    const prompt =
      mode === "score"
        ? (this.wordiness * textsToScore(messages).join("").length) / CHARACTERS_PER_TOKEN
        : this.tokensIn(messages, toolText + schema) + placeholders.length * replyTokens;
    const written =
      mode === "reply" ? replyTokens : (this.wordiness * JSON.stringify(answer).length) / CHARACTERS_PER_TOKEN;
    const caching = cachingOf(model, priceOf(model, this.spec.prices));
    const isCacheable = caching !== null && prompt >= caching.leastTokens;
    const repeated = isCacheable ? this.repeatedIn(question, toolText + (caching.startsWithSchema ? schema : "")) : 0;
    if (weight === 0) return;
    const none = { calls: 0, promptTokens: 0, cacheableTokens: 0, cachedTokens: 0, completionTokens: 0, room: 0 };
    const used = this.usage.get(nameOf(question)) ?? { model, tier: entry?.tier, ...none };
    used.calls += weight;
    used.room += weight * reasoningAllowance(question);
    used.promptTokens += weight * prompt;
    if (mode !== "score") used.completionTokens += weight * (mode === "read" ? 1 : written);
    if (isCacheable) used.cacheableTokens += weight * prompt;
    if (isCacheable && repeated >= caching.leastTokens) used.cachedTokens += weight * repeated;
    this.usage.set(nameOf(question), used);
  }

  private tokensIn(messages: readonly Message[], besides = ""): number {
    const lengthOf = (message: Message): number =>
      promptLength([message]) * (message.role === "user" ? this.wordiness : 1);
    return messages.reduce((sum, message) => sum + lengthOf(message), besides.length) / CHARACTERS_PER_TOKEN;
  }

  /** The tokens of the whole lines that an earlier prompt began with too. `start` comes before the messages. */
  private repeatedIn({ model, messages }: Question<unknown>, start: string): number {
    const lines = messages.flatMap(({ role, parts, fields }): Message[] => [
      ...(fields ? [{ role, parts: [], fields }] : []),
      ...parts.flatMap((part) => part.split("\n")).map((line) => ({ role, parts: [line] })),
    ]);
    const texts = lines.map(({ parts, fields }) => parts[0] ?? JSON.stringify(fields));
    const shared = this.sent.add([model + start, ...texts.slice(0, -1)]) - 1;
    // Where simulated models all write one placeholder, real ones differ.
    const end = texts.findIndex((text, index) => index >= shared || isPlaceholder(text));
    return shared < 0 ? 0 : this.tokensIn(lines.slice(0, end), start);
  }

  private total(of: (used: Usage, model: string) => number): number {
    return [...this.usage.values()].reduce((sum, used) => sum + of(used, used.model), 0);
  }

  tokens(): number {
    return this.total(({ promptTokens, completionTokens }) => promptTokens + completionTokens);
  }

  /** `sample` says what was played. */
  estimate(baselines: readonly Transcript[], sample: string): Omit<Estimate, "units" | "replays" | "cells"> {
    const { games, prices, concurrency, scene } = this.spec;
    const models = [...new Set([...this.usage.values()].map(({ model }) => model))];
    const thinkers = [...this.usage].flatMap(([name, { room }]) => (room > 0 ? name : []));
    const cost = (hits: number, thinking: number): number =>
      this.total((used, model) => {
        const price = priceOf(model, prices);
        const cachedTokens = hits * used.cachedTokens;
        const cacheWriteTokens = cachingOf(model, price)?.billsWrites ? used.cacheableTokens - cachedTokens : 0;
        const completionTokens = used.completionTokens + thinking * used.room;
        return price ? costOf(price, { ...used, cachedTokens, cacheWriteTokens, completionTokens }) : 0;
      });
    const cachedShare = this.total((used) => used.cachedTokens) / this.total((used) => used.promptTokens);
    const unpricedModels = models.filter((model) => !priceOf(model, prices));
    const longestGame =
      this.wordiness > 1 ? 2 * Math.max(0, ...baselines.map(({ steps }) => steps.length)) * SECONDS_PER_CALL : 0;
    const busy = this.total(
      ({ calls }, model) =>
        calls *
        (isSimulated(model) ? SECONDS_PER_SIMULATED_CALL : SECONDS_PER_CALL / (isFromHub(model) ? 1 : concurrency)),
    );
    const inGames = this.wordiness > 1 ? `a real player says ${WORDINESS} times as much as a simulated one, ` : "";
    const speech = scene ? `a model's turn or reply has ${REPLY_TOKENS} tokens, ` : inGames;
    const forRealModels = [
      `A token is ${CHARACTERS_PER_TOKEN} characters, ${speech}and no model reasons unless it is asked to.`,
      ...(thinkers.length > 0
        ? [
            `The low cost has ${thinkers.join(", ")} reasoning for a tenth of the tokens allowed, and the high cost for all. A pilot shows the true share.`,
          ]
        : []),
      cachedShare > 0
        ? `The low cost has ${Math.round(100 * cachedShare)}% of prompt tokens cached, and the high cost none. Only the start that a prompt shares with an earlier one is cached, and only if it is long enough.`
        : "No prompt is taken to be cached: these share too little for the provider's cache, or it has none with a price.",
      `A call takes ${SECONDS_PER_CALL} seconds, with ${concurrency} in flight and no rate limit.`,
      ...(models.some(isFromHub)
        ? ["An hf/ model answers one call at a time, at a speed that goes by its size and this machine."]
        : []),
    ];
    return {
      games,
      calls: Math.round(this.total(({ calls }) => calls)),
      promptTokens: Math.round(this.total(({ promptTokens }) => promptTokens)),
      completionTokens: Math.round(
        this.total(({ completionTokens, room }) => completionTokens + THINKING_SHARE * room),
      ),
      costUsd: unpricedModels.length > 0 ? null : { low: cost(1, THINKING_SHARE), high: cost(0, 1) },
      unpricedModels,
      seconds: Math.ceil(Math.max(longestGame, busy)),
      assumptions: [
        scene || this.spec.recorded
          ? `Counted on ${sample}, with simulated answers.`
          : `Scaled up from ${sample}, played by simulated players. A real model's games may run longer or shorter.`,
        ...(models.every(isSimulated) ? [] : forRealModels),
      ],
    };
  }
}
