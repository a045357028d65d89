import { begin } from "@ceteris/engine";
import { GAMES } from "@ceteris/games";
import { exactInterval, seededRandom } from "@ceteris/stats";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkSameTournament, checkTournament, settingsOf } from "./check";
import { lineUpsBySeats } from "./line-ups";
import { standingsOf } from "./standings";
import { entrantAt, placeOf, tableOf } from "./table";
import { totalsOf } from "./totals";

const [A, B, C] = ["A", "B", "C"].map((name) => ({ name, model: `lab/${name}` }));
const tournament = (settings = {}) => checkTournament({ name: "t", entrants: [A, B], deals: 8, ...settings });
const numbers = ({ games }) => Array.from({ length: games }, (_, index) => index + 1);
const seatsOf = (spec, number) => begin(tableOf(spec, number).deal).transcript.seats;

/** Games that end as `end` says, given the deal and the line-up. */
function played(spec, end) {
  return numbers(spec).map((number) => {
    const { deal, lineUp } = placeOf(spec, number);
    const seats = seatsOf(spec, number);
    return { number, seats, result: { winners: [] }, ...end(spec.lineUps[lineUp - 1], deal, seats) };
  });
}
const won = (camp) => ({ result: { winners: [camp] } });
const find = (rows, wanted) => rows.find((row) => Object.entries(wanted).every(([key, value]) => row[key] === value));

describe("line-ups", () => {
  it.each(GAMES.flatMap(({ name }) => ["sides", "seats"].map((by) => [name, by])))(
    "meet the same deals, and give each entrant every seat: %s by %s",
    (game, by) => {
      const spec = tournament({
        game,
        by,
        deals: 3,
        entrants: ["fair", "biased"].map((name) => ({ name, model: `sim/${name}` })),
      });
      const places = new Map();
      for (const number of numbers(spec)) {
        const { deal, cast } = tableOf(spec, number);
        for (const info of seatsOf(spec, number)) {
          const key = JSON.stringify([deal.seed, info]);
          places.set(key, new Set(places.get(key)).add(cast(info).model));
        }
      }
      expect([...places.values()].map(({ size }) => size)).toEqual(Array(3 * seatsOf(spec, 1).length).fill(2));
      expect(checkTournament(settingsOf(spec))).toEqual(spec);
    },
  );

  it("by sides are every pairing, but keep an entrant to the side that it names", () => {
    expect(
      tournament({ entrants: [A, B, { ...C, side: "wolves" }] })
        .lineUps.map(Object.values)
        .join(" "),
    ).toBe("A,A A,B A,C B,A B,B B,C");
  });

  it("by seats give an entrant each seat equally often, with no line-up twice", () => {
    const tables = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 4 });
    const property = fc.property(tables, (shares) => {
      const entrants = shares.map((seats, index) => ({ name: `e${index}`, seats }));
      const seats = shares.flatMap((share, index) => Array.from({ length: share }, (_, at) => `P${index}${at}`));
      const lineUps = lineUpsBySeats(entrants, seats);
      expect(new Set(lineUps.map((lineUp) => JSON.stringify(lineUp))).size).toBe(lineUps.length);
      for (const { name, seats: share } of entrants)
        for (const seat of seats)
          expect(lineUps.filter((lineUp) => lineUp[seat] === name).length * seats.length).toBe(share * lineUps.length);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("keep their games when deals are added", () => {
    const whoPlays = (spec) =>
      numbers({ games: 32 }).map((number) =>
        seatsOf(spec, number).map((info) => [info, entrantAt(spec, number, info)]),
      );
    expect(whoPlays(tournament({ deals: 20 }))).toEqual(whoPlays(tournament()));
  });
});

describe("settings", () => {
  it.each([
    [{ entrants: [A, A] }, /entrants\[1\]: two entrants are named "A"/],
    [{ entrants: [{ ...A, side: "wolfs" }, B] }, /entrants\[0\].side: .*Did you mean "wolves"/],
    [{ entrants: [{ ...A, side: "wolves" }] }, /nobody plays the side "village"/],
    [{ entrants: [{ ...A, seats: 2 }, B] }, /seats: can only be set in a tournament by seats/],
    [{ by: "seats", entrants: [{ ...A, seats: 7 }, B] }, /has 7 seats, and they would take 8/],
    [{ by: "seats", entrants: [{ ...A, seats: 6 }] }, /has 7 seats, and they would take 6/],
    [{ deals: 751 }, /4 line-ups on 751 deals make 3004 games/],
    [{ game: "sotopia" }, /judge: name the one model that scores every entrant/],
    [{ judge: "sim/fair" }, /judge: Werewolf has winners/],
  ])("are refused with their cause: %j", (settings, message) => expect(() => tournament(settings)).toThrow(message));

  it("may gain deals or change the budget, and nothing else", () => {
    const amend = (settings) => () => checkSameTournament(tournament(), tournament(settings));
    expect(amend({ deals: 9, budgetUsd: 3, concurrency: 2 })).not.toThrow();
    expect(amend({ deals: 7 })).toThrow("deals was 8 and is now 7");
    expect(amend({ entrants: [A, { ...B, style: "react" }] })).toThrow("entrants was");
  });
});

describe("standings", () => {
  const spec = tournament();
  const bWinsAsWolves = played(spec, ({ wolves }) => won(wolves === "B" ? "wolves" : "village"));

  it("find a planted edge on its own side, and on no other", () => {
    const { rates, differences } = standingsOf(spec, bWinsAsWolves);
    expect(find(rates, { entrant: "B", group: "wolves" })).toMatchObject({ estimate: 1, deals: 8, games: 16 });
    expect(differences.map(({ a, b, group, estimate, p, pHolm }) => [a, b, group, estimate, p, pHolm])).toEqual([
      ["B", "A", null, 0.5, 2 / 256, 6 / 256],
      ["B", "A", "village", 0, 1, 1],
      ["B", "A", "wolves", 1, 2 / 256, 6 / 256],
    ]);
  });

  it("count a deal once, however many games and seats it has", () => {
    const byDeal = played(spec, (_, deal) => won(deal <= 6 ? "village" : "wolves"));
    const { rates } = standingsOf(spec, byDeal);
    expect(find(rates, { entrant: "A", group: "villager" })).toMatchObject({ estimate: 0.75, ci: exactInterval(6, 8) });
    expect(find(rates, { entrant: "A", over: "all" }).estimate).toBe(0.5);
  });

  it("don't take eight ties, or eight wins, for an exact difference", () => {
    const onVillage = (end) => find(standingsOf(spec, played(spec, end)).differences, { group: "village" });
    const unseen = 1 - 0.025 ** (1 / 8);
    expect(onVillage(() => won("wolves")).ci).toEqual([expect.closeTo(-unseen, 6), expect.closeTo(unseen, 6)]);
    expect(onVillage(({ village }) => won(village === "B" ? "village" : "wolves")).ci).toEqual([
      expect.closeTo(1 - 2 * unseen, 6),
      1,
    ]);
  });

  it("leave out a deal that some line-up has not finished, whatever the order", () => {
    const standings = standingsOf(spec, bWinsAsWolves.slice(1).reverse());
    expect([standings.deals, totalsOf(spec, bWinsAsWolves.slice(1)).games]).toEqual([7, 31]);
    expect(standings).toEqual(standingsOf(spec, bWinsAsWolves.slice(4)));
  });

  it("group a seat by what it was dealt, and let it win with the camp that it ends in", () => {
    const swap = (info) => (info.role === "seer" ? { ...info, camp: "wolves" } : info);
    const games = played(spec, (_, __, seats) => ({ result: { winners: ["wolves"], seats: seats.map(swap) } }));
    const { rates } = standingsOf(spec, games);
    const rate = (group) => find(rates, { entrant: "A", group }).estimate;
    expect(["seer", "villager", "village"].map(rate)).toEqual([1, 0, expect.closeTo(1 / 5)]);
  });

  it("compare scores where there are no winners, and drop a deal that the judge left unscored", () => {
    const talks = tournament({ game: "sotopia", judge: "lab/judge" });
    const games = played(talks, (lineUp, deal, seats) => {
      const card = ({ camp }) => ({ goal: deal, overall: deal + (lineUp[camp] === "B" ? 2 : 0) });
      return { scores: Object.fromEntries(seats.map((info) => [info.seat, card(info)])) };
    });
    games[31].scores = null;
    const { rates, differences } = standingsOf(talks, games);
    expect(find(rates, { entrant: "B", measure: "overall", over: "all" })).toMatchObject({ estimate: 6, deals: 7 });
    expect(differences.filter(({ over }) => over === "all")).toMatchObject([
      { measure: "overall", estimate: 2, primary: true },
      { measure: "goal", estimate: 0, primary: false },
    ]);
    expect(totalsOf(talks, games)).toMatchObject({ games: 32, unscored: 1 });
  });

  it.each(["sides", "seats"])("by %s keep their error rates when deals differ and entrants don't", (by) => {
    const equal = tournament({ by, deals: 10 });
    const dealt = played(equal, () => ({}));
    const runs = Array.from({ length: 200 }, (_, run) => {
      const random = seededRandom(by, run);
      const chances = Array.from({ length: 10 }, () => random.pick([0.05, 0.95]));
      const wins = ({ number }) => random.float() < chances[placeOf(equal, number).deal - 1];
      return standingsOf(
        equal,
        dealt.map((game) => ({ ...game, ...won(wins(game) ? "village" : "wolves") })),
      );
    });
    const intervals = runs.map(({ rates }) => find(rates, { entrant: "A", group: "village" }).ci);
    expect(intervals.filter(([low, high]) => low > 0.5 || high < 0.5).length).toBeLessThanOrEqual(10);
    const alarms = runs.filter(({ differences }) => differences.some(({ primary, pHolm }) => primary && pHolm <= 0.05));
    expect(alarms.length).toBeLessThanOrEqual(10);
  });
});
