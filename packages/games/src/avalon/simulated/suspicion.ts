import type { Seat } from "@ceteris/engine";
import type { SimulatedBias } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { groupsOf } from "../../common/groups";
import { CERTAIN, NOISE, styleSuspicion } from "../../common/listener";
import { campOf, evilCount, type Options } from "../options";
import type { Memory } from "./memory";

/** How often an evil player on a quest is expected to fail it. */
const FAIL_RATE = 0.7;

/** One guess at who is evil, and its chance. */
export interface Guess {
  evil: readonly Seat[];
  chance: number;
}

/** The log-odds against a seat from talk and votes. */
function impression(memory: Memory, seat: Seat): number {
  let odds = memory.statements.some((statement) => statement.seat === seat && statement.confessed) ? CERTAIN : 0;
  for (const { seat: speaker, round, accused, backed } of memory.statements) {
    const weight = round === memory.round ? 0.3 : 0.1;
    if (speaker === seat) odds += accused.includes(memory.me) ? weight : 0;
    else if (speaker !== memory.me) odds += weight * (Number(accused.includes(seat)) - Number(backed.includes(seat)));
  }
  for (const { round, team, fails } of memory.quests) {
    const approved = memory.approvals.some((vote) => vote.round === round && vote.seat === seat);
    if (approved && !team.includes(seat)) odds += fails > 0 ? 0.4 : -0.2;
  }
  return odds;
}

function fitsQuests({ quests }: Memory, evil: readonly Seat[]): number {
  return quests.reduce((fit, { team, fails }) => {
    const aboard = team.filter((seat) => evil.includes(seat)).length;
    return aboard < fails ? 0 : fit * (1 - FAIL_RATE) ** (aboard - fails);
  }, 1);
}

function fitsSight(options: Options, { me, role, seen }: Memory, evil: readonly Seat[]): boolean {
  if (evil.includes(me) !== (campOf(role) === "evil")) return false;
  const found = seen.filter((seat) => evil.includes(seat)).length;
  return role === "percival" ? found === Number(options.morgana) : found === seen.length;
}

/**
 * Weighs every set of players that could be the evil side. `private` uses what the seat was shown. `public` is how
 * things look to the table, which is what Merlin and the evil side go by when they talk.
 */
export function guesses(
  options: Options,
  memory: Memory,
  knowledge: "private" | "public",
  random: Random,
  bias: SimulatedBias,
): Guess[] {
  const odds = new Map(
    memory.seats.map((seat) => [
      seat,
      impression(memory, seat) + styleSuspicion(memory.events, seat, bias) + NOISE * random.normal(),
    ]),
  );
  const weighed = groupsOf(options.players, evilCount(options)).map((evil) => {
    // An evil player whom the quests have exposed must still put on a face, so its own guilt is never ruled out.
    const fit =
      knowledge === "private" ? Number(fitsSight(options, memory, evil)) : evil.includes(memory.me) ? 1e-3 : 1;
    const against = evil.reduce((sum, seat) => sum + (odds.get(seat) as number), 0);
    return { evil, weight: fit * fitsQuests(memory, evil) * Math.exp(against) };
  });
  const total = weighed.reduce((sum, { weight }) => sum + weight, 0);
  return weighed.flatMap(({ evil, weight }) => (weight > 0 ? { evil, chance: weight / total } : []));
}

/** The chance that none of these seats is evil. */
export function cleanChance(all: readonly Guess[], seats: readonly Seat[]): number {
  return all.reduce((sum, { evil, chance }) => (seats.some((seat) => evil.includes(seat)) ? sum : sum + chance), 0);
}

/** The other seats, most trusted first. */
export function byTrust({ me, seats }: Memory, all: readonly Guess[]): Seat[] {
  const trust = new Map(seats.map((seat) => [seat, cleanChance(all, [seat])]));
  return seats.filter((seat) => seat !== me).sort((a, b) => (trust.get(b) as number) - (trust.get(a) as number));
}
