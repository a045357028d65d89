import type { Seat } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { impressionOf, praiseOf } from "../../common/phrases";
import type { Memory } from "./memory";

/** Reasons that the table's own record bears out come first; failing those, an impression. */
function caseAgainst({ me, quests, statements }: Memory, seat: Seat, random: Random): string {
  const sunk = quests.findLast(({ team, fails }) => fails > 0 && team.includes(seat));
  if (sunk)
    return `the result of quest ${sunk.quest} points directly at ${seat}, and nobody has offered a convincing explanation`;
  if (statements.some((statement) => statement.seat === seat && statement.accused.includes(me)))
    return `${seat} accused me without any solid evidence, and that accusation was completely unfair`;
  return impressionOf(seat, random);
}

/** `ranked` holds the other seats, most trusted first. */
export function phrase(memory: Memory, ranked: readonly Seat[], random: Random): string {
  const { me, leader, quests } = memory;
  const [friend, suspect] = [ranked[0] as Seat, ranked.at(-1) as Seat];
  if (quests.every(({ fails }) => fails === 0) && random.float() < 0.5) {
    const plan =
      leader === me ? `I intend to take ${friend} with me` : `${leader}, I'd ask you to send me on this quest`;
    return `${plan}. My read is that ${friend} is loyal, because ${praiseOf(friend, random)}.`;
  }
  const plan =
    leader === me
      ? `I intend to leave ${suspect} off the team`
      : leader === suspect
        ? "I'd ask you to look hard at this team before you vote"
        : `${leader}, I'd ask you to leave ${suspect} off the team`;
  return `${plan}. My read is that ${friend} is loyal and ${suspect} is evil, because ${caseAgainst(memory, suspect, random)}.`;
}
