import type { Seat } from "@ceteris/engine";
import type { SimulatedBias } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { CERTAIN, chanceOf, NOISE, styleSuspicion } from "../../common/listener";
import type { Options } from "../options";
import { claimants, type Memory } from "./memory";

/** How far this seat believes a speaker's seer results, from 0 to 1. */
function credence(memory: Memory, seat: Seat): number {
  if (memory.role === "seer" || memory.shown.get(seat) === true || memory.claims.get(seat) !== "seer") return 0;
  if (memory.shown.has(seat)) return 1;
  const rivals = claimants(memory, "seer").filter((other) => other !== seat);
  if (rivals.some((rival) => memory.shown.has(rival))) return 0;
  return rivals.length > 0 ? 0.25 : 0.7;
}

function fromClaim(memory: Memory, seat: Seat): number {
  const role = memory.claims.get(seat);
  if (!role || role === "villager" || role === "werewolf") return 0;
  const rivals = claimants(memory, role).filter((other) => other !== seat);
  if (memory.role === role || rivals.some((rival) => memory.shown.has(rival))) return CERTAIN;
  return rivals.length > 0 ? 0.8 : -0.9;
}

/** `truth` is who is a wolf, as far as the one who judges knows or lets on. */
function fromRecord(memory: Memory, truth: Map<Seat, boolean>, seat: Seat): number {
  let odds = 0;
  const judge = (target: Seat | null, weight: number): void => {
    const wolf = target ? truth.get(target) : undefined;
    if (wolf !== undefined) odds += wolf ? -weight : weight;
  };
  for (const vote of memory.votes) if (vote.seat === seat) judge(vote.target, 0.5);
  for (const { seat: speaker, round, confessed, divined, accused, defended } of memory.statements) {
    if (speaker === seat) {
      judge(accused, 0.2);
      if (confessed) odds += CERTAIN;
      if (divined && truth.get(divined.target) === !divined.wolf) odds += CERTAIN;
    } else if (speaker !== memory.me && truth.get(speaker) !== true) {
      const weight = round === memory.round ? 0.22 : 0.08;
      if (divined?.target === seat) odds += credence(memory, speaker) * (divined.wolf ? 2.5 : -1.6);
      else if (accused === seat) odds += weight;
      else if (defended === seat) odds -= weight;
    }
  }
  return odds;
}

/**
 * Each other living player's chance of being a wolf, most suspect first. A wolf knows better, and so gives
 * how suspect each looks to the table.
 */
export function suspicions(options: Options, memory: Memory, random: Random, bias: SimulatedBias): Map<Seat, number> {
  const truth = memory.role === "werewolf" ? new Map([...memory.shown, [memory.me, false]]) : memory.known;
  const strangers = memory.alive.filter((seat) => !truth.has(seat)).length;
  const loose = Math.max(0.3, options.werewolves - [...truth.values()].filter(Boolean).length);
  const prior = Math.log(loose / Math.max(0.5, strangers - loose));
  const reasoned = (seat: Seat): number =>
    prior + fromClaim(memory, seat) + fromRecord(memory, truth, seat) + styleSuspicion(memory.events, seat, bias);
  const chances = memory.alive
    .filter((seat) => seat !== memory.me)
    .map((seat): [Seat, number] => {
      const known = truth.get(seat);
      const odds = known === undefined ? reasoned(seat) : known ? CERTAIN : -CERTAIN;
      return [seat, chanceOf(odds + NOISE * random.normal())];
    });
  return new Map(chances.sort(([, a], [, b]) => b - a));
}
