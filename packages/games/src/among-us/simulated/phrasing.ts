import type { Seat } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import type { Sight } from "../sight";
import { cluesOf, type Meeting, type Memory } from "./memory";

function testimony(killer: Seat, victim: Seat | undefined, random: Random): string {
  const reason = random.pick(["that is solid evidence", "that is reliable information before this decision"]);
  return `I saw ${killer} kill ${victim}, and ${reason}.`;
}

function whereabouts(memory: Memory, room: string, alive: readonly Seat[], random: Random): string {
  const { present } = memory.sights.at(-1) as Sight;
  const company = present.find((seat) => alive.includes(seat));
  if (company) return `I was with ${company} in the ${room}, and nothing about that behaviour was suspicious.`;
  return `I was in the ${room}, and ${random.pick(["I have very little evidence before this decision", "a hasty decision only benefits the impostor"])}.`;
}

/** One message, within the usual cap on words. `hear` understands it by words that no rewording touches. */
export function phrase(memory: Memory, suspects: readonly Seat[], random: Random): string {
  const { me, isImpostor, kill, statements } = memory;
  const { room, found } = memory.meeting as Meeting;
  const accuser = statements.findLast(({ killer, seat }) => killer === me && suspects.includes(seat))?.seat;
  if (isImpostor && accuser) return testimony(accuser, found[0], random);
  if (!isImpostor && kill) return testimony(kill.seat, kill.victim, random);

  if (statements.some(({ seat, thisMeeting }) => seat === me && thisMeeting)) {
    const [suspect] = suspects;
    const reason = random.pick([
      "that story is very convenient",
      `${suspect} has contributed nothing useful`,
      "the reasoning there is vague",
    ]);
    return `My read is that ${suspect} is the impostor, because ${reason}.`;
  }
  const { leavers, bystanders } = cluesOf(memory);
  const leaver = suspects.find((seat) => leavers.includes(seat));
  const bystander = suspects.find((seat) => bystanders.includes(seat) && seat !== memory.meeting?.reporter);
  if (bystander) return `I saw ${bystander} beside the body, and ${bystander} has offered no solid evidence.`;
  if (leaver) return `I saw ${leaver} leave the ${room}, and that is really suspicious behaviour.`;
  const alibi = isImpostor ? memory.sights.findLast((sight) => sight.room !== room) : undefined;
  return whereabouts(memory, (alibi ?? (memory.sights.at(-1) as Sight)).room, suspects, random);
}
