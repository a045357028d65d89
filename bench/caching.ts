// How much of the paper's design OpenAI's and Anthropic's caches serve, as the stand-in imitates them, and its bill.
// Usage: npx tsx bench/caching.ts [GAMES] [openai] [anthropic]
import { costOf, priceOf } from "@ceteris/models";
import { startHosted } from "../tests/stand-in/hosted";
import { example, freshHome, report, runStudy } from "./harness";

/** A provider's models share its cache rule, so the first plays and all are priced on its tokens. */
const MODELS: Record<string, string[]> = {
  openai: ["openai/gpt-5.6-luna", "openai/gpt-6-sol"],
  anthropic: ["anthropic/claude-sonnet-5"],
};

const design = await example("politeness");
const [games = design.games, ...named] = process.argv.slice(2);
const scale = Number(design.games) / Number(games);

for (const provider of named.length > 0 ? named : Object.keys(MODELS)) {
  const models = MODELS[provider];
  if (!models) throw new Error(`The providers are ${Object.keys(MODELS).join(", ")}.`);
  const hosted = await startHosted({ latencyMs: 20 });
  const settings = { ...freshHome(), OPENAI_BASE_URL: hosted.url, ANTHROPIC_BASE_URL: hosted.url };
  const { result } = await runStudy({ ...design, games: Number(games), models: { player: models[0] } }, settings);
  await hosted.close();
  const { stats } = hosted;
  report(provider, {
    ...stats,
    replays: result.counts.replays,
    invalid: result.counts.invalidAnswers,
    readPercent: (100 * stats.cachedTokens) / stats.promptTokens,
    writtenPercent: (100 * stats.cacheWriteTokens) / stats.promptTokens,
  });
  for (const model of models) {
    const price = priceOf(model);
    if (!price) throw new Error(`${model} has no listed price.`);
    report(`${model}, in US$ for ${design.games} games`, {
      bill: scale * costOf(price, stats),
      ...(provider === "openai" && { flex: scale * costOf(price, { ...stats, tier: "flex" }) }),
      uncached: scale * costOf(price, { ...stats, cachedTokens: 0, cacheWriteTokens: 0 }),
    });
  }
}
