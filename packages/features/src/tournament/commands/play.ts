import type { Transcript } from "@ceteris/engine";
import { atMost, modelsOf, playFields } from "@ceteris/experiment";
import { InputError, parseInput, quote, suggest } from "@ceteris/input";
import type { AddCommand } from "@ceteris/runner";
import { carryOut, describeCalls, number, type OutputOptions, print } from "@ceteris/terminal";
import { InvalidArgumentError, Option } from "commander";
import { parse } from "yaml";
import { checkTournament } from "../check";
import { estimateTournament } from "../estimate";
import { gameDetailOf, type TournamentGameDetail } from "../games";
import { launchTournament, nameFor, type Tournament } from "../launch";
import { resultOf, type TournamentResult } from "../results";
import type { TournamentSpec } from "../spec";
import { describeStandings } from "./describe";

type Fields = Record<string, unknown>;

/** The rest are settings of a tournament under their own names. */
interface Settings extends Fields {
  games: number;
  model: string;
  entrant?: Fields[];
  name?: string;
  preset?: string;
  option?: Fields;
  price?: Fields;
  budget?: number;
}

type PlayOptions = Settings & OutputOptions & { transcript?: boolean; dryRun?: boolean };

function assignment(text: string, example: string): [string, string] {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError(`Write it as ${example}.`);
  return [key.trim(), value.trim()];
}

function entrant(text: string, earlier: Fields[] = []): Fields[] {
  const [model = "", ...rest] = text.split(",");
  const settings = rest
    .map((part) => assignment(part, "sim/fair,name=base,style=react"))
    .map(([key, value]) => [key, /^(seats|refiner\.(?!measurer$).+)$/.test(key) ? number(value) : value] as const);
  const own = settings.filter(([key]) => !/^refiner\b/.test(key));
  const refiner = settings
    .filter((setting) => !own.includes(setting))
    .map(([key, value]) => [key === "refiner" ? "model" : key.replace("refiner.", ""), value]);
  const through = refiner.length > 0 && { refiner: Object.fromEntries(refiner) };
  return [...earlier, { model: model.trim(), ...Object.fromEntries(own), ...through }];
}

function option(text: string, earlier: Fields = {}): Fields {
  const [key, value] = assignment(text, "NAME=VALUE");
  try {
    return { ...earlier, [key]: parse(value, { logLevel: "error" }) };
  } catch {
    throw new InvalidArgumentError("Write its value as in a study file, such as 5, true or [a, b].");
  }
}

function price(text: string, earlier: Fields = {}): Fields {
  const example = "MODEL=INPUT,OUTPUT";
  const [model, value] = assignment(text, example);
  const [input, output, ...more] = value.split(",").map((part) => number(part));
  if (output === undefined || more.length > 0) throw new InvalidArgumentError(`Write it as ${example}.`);
  return { ...earlier, [model]: { input, output } };
}

function story({ events }: TournamentGameDetail["transcript"]): string {
  const lines = events.flatMap((event) => {
    if (event.type === "meant") return [];
    const text = event.type === "said" ? `[${event.id}] ${event.seat}: ${event.text}` : event.text;
    return event.audience === "all" ? text : `(${text})`;
  });
  return `${lines.join("\n")}\n\n`;
}

/** Plain games are a tournament of one entrant. */
function specOf(game: string, settings: Settings): TournamentSpec {
  const { games, model, entrant, name = "unnamed", preset, option, price, budget, ...rest } = settings;
  const spec = checkTournament({
    ...rest,
    name,
    game,
    options: { ...(preset !== undefined && { preset }), ...option },
    entrants: entrant ?? [{ model }],
    deals: parseInput(playFields.games, games, () => "--games"),
    prices: price,
    budgetUsd: budget,
  });
  const models = [...new Set(modelsOf(spec).map(({ model }) => model))];
  const unused = Object.keys(spec.prices).find((priced) => !models.includes(priced));
  if (unused !== undefined)
    throw new InputError(`--price: no call goes to ${quote(unused)}. ${suggest(unused, models)}`);
  return spec;
}

type Played = TournamentResult & { transcript?: Transcript };

async function playGames(game: string, { json, dryRun, transcript, ...settings }: PlayOptions): Promise<void> {
  const spec = specOf(game, settings);
  if (dryRun) return print({ json }, await estimateTournament(spec), (estimate) => describeCalls(atMost(estimate)));
  await carryOut({ json }, async (services) => ({
    launch: () => launchTournament(services, { ...spec, name: settings.name ?? nameFor(spec) }),
    async result(run: Tournament): Promise<Played> {
      const first = transcript ? await gameDetailOf(services.database, run, 1) : undefined;
      return { ...(await resultOf(services, run)), transcript: first?.transcript };
    },
    describe: (result: Played) => `${result.transcript ? story(result.transcript) : ""}${describeStandings(result)}`,
  }));
}

export function addPlay(command: AddCommand): void {
  command("play <game>", "play plain games or a tournament, and count who wins")
    .option("--games <n>", "how many; in a tournament, for each line-up", number, 10)
    .addOption(new Option("--model <provider/model>", "who plays every seat").default("sim/fair").conflicts("entrant"))
    .option(
      "--entrant <model[,key=value…]>",
      "enter a model; the keys are name, style, side, seats, refiner and refiner.SETTING; repeat it",
      entrant,
    )
    .option("--by <sides|seats>", 'whether entrants take whole sides, or rotate through the seats (default: "sides")')
    .option("--style <style>", 'how models are asked: direct, react, recon or lasi (default: "direct")')
    .option("--judge <provider/model>", "who gives the scores, in a game that has them")
    .option("--preset <name>", "a named set of the game's options")
    .option("--option <name=value>", "one of the game's options; may be repeated", option)
    .option("--dry-run", "only estimate the calls and the cost")
    .option("--name <name>", "the same name resumes; more games extend it")
    .option("--seed <n>", "fixes the deals; the same settings resume the same games", number)
    .option("--temperature <t>", "the players' sampling temperature", number)
    .option("--max-tokens <n>", "the longest reply allowed", number)
    .option("--concurrency <n>", "model calls in flight", number)
    .option("--budget <usd>", "pause before spending more", number)
    .option("--price <model=in,out>", "US$ per million tokens, where it is unknown; may be repeated", price)
    .option("--transcript", "also print the first game")
    .action(playGames);
}
