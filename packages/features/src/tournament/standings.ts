import type { Result, Seat, SeatInfo } from "@ceteris/engine";
import { firstOfEach, gameNamed, groupBy } from "@ceteris/experiment";
import {
  allowingForUnseen,
  createInference,
  exactInterval,
  holm,
  type Interval,
  intervalSchema,
  mean,
} from "@ceteris/stats";
import { z } from "zod";
import { sideOf } from "./line-ups";
import type { TournamentSpec } from "./spec";
import { entrantAt, placeOf } from "./table";

const WIN = "win";
/** In a game with scores, the one that is tested first and shown by side. */
const MAIN_SCORE = "overall";

export interface PlayedGame {
  number: number;
  /** The first game that it is a copy of, or its own number. */
  cluster?: number;
  /** As dealt. */
  seats: readonly SeatInfo[];
  result: Result;
  /** In a game with scores; null if the judge gave none. */
  scores?: Record<Seat, Record<string, number>> | null;
}

/** What is averaged, and over which seats. */
const sliceSchema = z.object({
  measure: z.string().describe("`win`, or the name of a score."),
  over: z.enum(["all", "side", "role"]),
  group: z.string().nullable().describe("The side or the role, as dealt."),
});
export type Slice = z.output<typeof sliceSchema>;

const rateSchema = sliceSchema.extend({
  entrant: z.string(),
  estimate: z.number(),
  ci: intervalSchema.nullable(),
  deals: z.number(),
  clusters: z.number().describe("The independent groups of those deals, which the interval counts."),
  games: z.number(),
});
export type Rate = z.output<typeof rateSchema>;

/** `a` minus `b`, on the same deals. */
const differenceSchema = sliceSchema.extend({
  a: z.string(),
  b: z.string(),
  estimate: z.number(),
  ci: intervalSchema.nullable(),
  p: z.number(),
  pHolm: z.number().describe("Corrected among the primary differences, or among the rest."),
  primary: z.boolean(),
  deals: z.number(),
  clusters: z.number(),
});
export type Difference = z.output<typeof differenceSchema>;

export const standingsSchema = z.object({
  deals: z.number().describe("Those that every line-up has finished. No other counts, since it would not be paired."),
  clusters: z.number().describe("Deals that share a scenario, or hold identical games, are one."),
  rates: z.array(rateSchema),
  differences: z.array(differenceSchema),
});
export type Standings = z.output<typeof standingsSchema>;

/** One seat in one game. */
interface Showing {
  game: number;
  deal: number;
  entrant: string;
  side: string;
  role: string;
  values: Record<string, number>;
}

function showingsOf(spec: TournamentSpec, { number, seats, result, scores }: PlayedGame): Showing[] {
  return seats.map((info) => {
    const { camp } = result.seats?.find(({ seat }) => seat === info.seat) ?? info;
    return {
      game: number,
      deal: placeOf(spec, number).deal,
      entrant: entrantAt(spec, number, info).name,
      side: sideOf(spec.sides, info),
      role: info.role,
      values: scores ? (scores[info.seat] ?? {}) : { [WIN]: Number(result.winners.includes(camp)) },
    };
  });
}

/** Sides weigh equally, or the side with more seats would decide an entrant's overall figure. */
function dealMeans(showings: readonly Showing[], measure: string): Map<number, number> {
  const ofDeal = (own: Showing[]): number => mean([...groupBy(own, ({ side }) => side).values()].map(ofSide)) as number;
  const ofSide = (own: Showing[]): number => mean(own.map(({ values }) => values[measure] as number)) as number;
  return new Map([...groupBy(showings, ({ deal }) => deal)].map(([deal, own]) => [deal, ofDeal(own)]));
}

/**
 * Each cluster is one trial, however many games and seats it holds. That is exact when one is won or lost whole, and
 * errs wide when it is won in part. A resampled interval would have no width for an entrant that never won.
 */
export function winInterval(shares: readonly number[]): Interval {
  const won = Number(shares.reduce((sum, share) => sum + share, 0).toFixed(9));
  const bounds = (hits: number): Interval => exactInterval(hits, shares.length) as Interval;
  return [bounds(Math.floor(won))[0], bounds(Math.ceil(won))[1]];
}

function slicesOf(spec: TournamentSpec, showings: readonly Showing[], scored: boolean): Slice[] {
  const sides = (measure: string): Slice[] => spec.sides.map((group) => ({ measure, over: "side", group }));
  const all = (measure: string): Slice => ({ measure, over: "all", group: null });
  if (scored) {
    const others = Object.keys(showings[0]?.values ?? {}).filter((measure) => measure !== MAIN_SCORE);
    return [all(MAIN_SCORE), ...sides(MAIN_SCORE), ...others.map(all)];
  }
  const roles = [...new Set(showings.map(({ role }) => role))].sort();
  return [
    // Alone, an entrant is on the winning side and the losing one of every game.
    ...(spec.entrants.length > 1 ? [all(WIN)] : []),
    ...sides(WIN),
    ...roles.map((group): Slice => ({ measure: WIN, over: "role", group })),
  ];
}

function corrected(family: readonly Omit<Difference, "pHolm">[]): Difference[] {
  const adjusted = holm(family.map(({ p }) => p));
  return family.map((difference, index) => ({ ...difference, pHolm: adjusted[index] as number }));
}

/** Each deal's cluster, by the deal's number. */
function clustersOfDeals(spec: TournamentSpec, deals: readonly PlayedGame[][]): Map<number, number> {
  const firsts = firstOfEach(deals.map((games) => games.map(({ number, cluster = number }) => String(cluster))));
  return new Map(
    deals.map(([game], index) => [placeOf(spec, (game as PlayedGame).number).deal, firsts[index] as number]),
  );
}

/**
 * A deal's games share their cards and their lots, and a game's seats share a result. So a deal is the independent
 * unit, together with any that are its copies.
 */
export function standingsOf(spec: TournamentSpec, played: readonly PlayedGame[]): Standings {
  const usable = played.filter(({ scores }) => scores !== null).sort((a, b) => a.number - b.number);
  const whole = [...groupBy(usable, ({ number }) => placeOf(spec, number).deal).values()].filter(
    (games) => games.length === spec.lineUps.length,
  );
  const showings = whole.flat().flatMap((game) => showingsOf(spec, game));
  const clusters = clustersOfDeals(spec, whole);
  const clusterMeans = (byDeal: readonly (readonly [number, number])[]): number[] =>
    [...groupBy(byDeal, ([deal]) => clusters.get(deal)).values()].map(
      (own) => mean(own.map(([, value]) => value)) as number,
    );
  const byEntrant = groupBy(showings, ({ entrant }) => entrant);
  const infer = createInference({ seed: spec.seed, weighting: "games" });
  const inferFrom = (values: readonly number[]): ReturnType<typeof infer> => infer(values.map((value) => [value]));
  // Where one entrant plays a whole side and no card changes hands, a role's tests would only repeat its side's.
  const rolesDiffer = spec.by === "seats" || played.some(({ result }) => result.seats);
  const rates: Rate[] = [];
  const tests: Omit<Difference, "pHolm">[] = [];

  for (const slice of slicesOf(spec, showings, Boolean(gameNamed(spec.game).scores))) {
    const { measure, over, group } = slice;
    const isIn = (showing: Showing): boolean =>
      measure in showing.values && (over === "all" || showing[over] === group);
    const rivals = spec.entrants
      .filter(({ side }) => over !== "all" || side === undefined)
      .map(({ name }) => ({ name, own: byEntrant.get(name)?.filter(isIn) ?? [] }))
      .filter(({ own }) => own.length > 0)
      .map((rival) => ({ ...rival, means: dealMeans(rival.own, measure) }));
    for (const [index, { name, own, means }] of rivals.entries()) {
      const values = clusterMeans([...means]);
      const ci = measure === WIN ? winInterval(values) : (inferFrom(values)?.ci ?? null);
      const games = new Set(own.map(({ game }) => game)).size;
      const counts = { deals: means.size, clusters: values.length, games };
      rates.push({ entrant: name, ...slice, estimate: mean(values) as number, ci, ...counts });
      for (const earlier of over === "role" && !rolesDiffer ? [] : rivals.slice(0, index)) {
        const paired = [...means].filter(([deal]) => earlier.means.has(deal));
        const gaps = paired.map(([deal, value]) => [deal, value - (earlier.means.get(deal) as number)] as const);
        const found = inferFrom(clusterMeans(gaps));
        if (!found) continue;
        const primary = over !== "role" && (measure === WIN || measure === MAIN_SCORE);
        const { estimate, p, games: clusters } = found;
        const ci = measure === WIN ? allowingForUnseen(found.ci, clusters) : found.ci;
        tests.push({ a: name, b: earlier.name, ...slice, estimate, ci, p, primary, deals: paired.length, clusters });
      }
    }
  }
  const families = [true, false].map((primary) => tests.filter((test) => test.primary === primary));
  return {
    deals: whole.length,
    clusters: new Set(clusters.values()).size,
    rates,
    differences: families.flatMap(corrected),
  };
}
