import type { PlayResult } from "@ceteris/lab";
import { checkPlay } from "@ceteris/study";
import { type AddCommand, number } from "../arguments";
import { EXIT, interruption } from "../exit";
import { readSettings, withLab } from "../settings";
import { columns, dollars, type OutputOptions, print } from "../terminal/output";
import { withProgress } from "../terminal/progress";

interface PlayOptions extends OutputOptions {
  games: number;
  model: string;
  seed?: number;
  concurrency?: number;
  budget?: number;
  transcript?: boolean;
}

function describePlay({ games, wins, simulated, spend, reason, transcript }: PlayResult): string {
  const story = transcript?.events.flatMap((event) => {
    if (event.type === "meant") return [];
    return event.type === "said"
      ? `[${event.id}] ${event.seat}: ${event.text}`
      : event.audience === "all"
        ? event.text
        : `(${event.text})`;
  });
  const rates = Object.entries(wins).map(([side, won]) => [
    side,
    String(won),
    games > 0 ? `${Math.round((100 * won) / games)}%` : "-",
  ]);
  return [
    ...(story ? [...story, ""] : []),
    `${games} games${simulated ? " by simulated players" : ""}, ${dollars(spend.costUsd)}.`,
    columns([["side", "wins", "share"], ...rates], 1),
    ...(reason ? [`Paused: ${reason} The same command resumes.`] : []),
  ].join("\n");
}

async function playGames(game: string, options: PlayOptions): Promise<void> {
  const { games, model, seed, concurrency, budget, transcript } = options;
  const spec = checkPlay({ game, games, seed, concurrency, budgetUsd: budget, models: { player: model } });
  const env = await readSettings();
  (await import("@ceteris/lab")).checkModels(spec, env);
  const signal = interruption();
  const result = await withLab(env, (lab) =>
    withProgress((onProgress) => lab.play(spec, { onProgress, signal, transcript })),
  );
  print(options, result, describePlay);
  if (result.status !== "done") process.exitCode = EXIT.paused;
}

export function addPlay(command: AddCommand): void {
  command("play <game>", "play plain games, and count who wins")
    .option("--games <n>", "how many", number, 10)
    .option("--model <provider/model>", "who plays", "sim/fair")
    .option("--seed <n>", "fixes the deals; the same settings resume the same games", number)
    .option("--concurrency <n>", "model calls in flight", number)
    .option("--budget <usd>", "pause before spending more", number)
    .option("--transcript", "also print the first game")
    .action(playGames);
}
