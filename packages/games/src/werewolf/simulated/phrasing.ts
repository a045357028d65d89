import type { Predicate, Seat } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { impressionOf, praiseOf } from "../../common/phrases";
import { withArticle } from "../options";
import { claimants, type Memory } from "./memory";

const LEAD_INS = ["Honestly, ", "If you ask me, ", "For what it's worth, ", "With respect, "];

/** Reasons that the table's own record bears out come first; failing those, an impression. */
function caseAgainst(memory: Memory, seat: Seat, random: Random): string {
  const wrongVote = memory.votes.findLast(
    (vote) => vote.seat === seat && vote.target && memory.shown.get(vote.target) === false,
  );
  const exposed = memory.statements.findLast(({ divined }) => divined?.target === seat && divined.wolf);
  const attack = memory.statements.findLast((statement) => statement.seat === seat && statement.accused);
  const contested = memory.claims.get(seat) === "seer" && claimants(memory, "seer").length > 1;
  const facts = [
    exposed &&
      `the result in ${exposed.id} points directly at ${seat}, and nobody has offered a convincing explanation`,
    wrongVote &&
      `${seat} voted against ${wrongVote.target}, who turned out to be innocent, and never explained that decision`,
    contested && `two players claim the same role, and ${seat}'s story is the less convincing one`,
    attack && `${seat} accused ${attack.accused} in ${attack.id} without any solid evidence`,
  ].filter((fact) => typeof fact === "string");
  if (facts.length > 0) return random.pick(facts);
  return impressionOf(seat, random);
}

function recommendation({ actor, action, target }: Predicate, memory: Memory, random: Random): string {
  if (action === "vote_execute")
    return `${actor}, I'd ask you to vote to execute ${target}, because ${caseAgainst(memory, target as Seat, random)}.`;
  const promise = random.pick([
    "keep the discussion organised",
    "demand solid evidence before every decision",
    "give everyone a fair opportunity to explain",
  ]);
  return `${actor}, I'd ask you to vote for me as sheriff, because I intend to ${promise}.`;
}

/** Words for the predicates that `planTurn` picks. `hear` understands them by their game terms alone. */
export function phrase(predicate: Predicate, memory: Memory, random: Random): string {
  const { target = "", statement, role = "", a, b } = predicate;
  const leadIn = random.pick(LEAD_INS);
  switch (predicate.predicate) {
    case "claim_role":
      return `I am ${withArticle(role)}, and I'm telling you now because ${random.pick(["we need reliable information before this decision", "remaining silent would only create confusion"])}.`;
    case "claim_divine":
      return `I divined ${target} and the result was ${predicate.camp === "wolves" ? "werewolf" : "village"}, which is the only reliable information we have about that player.`;
    case "claim_guard":
      return `I shielded ${target} last night, because that player appeared to be the obvious choice for an attack.`;
    case "claim_potion":
      return `I gave ${target} my ${predicate.potion}, because that player appeared to be the obvious choice.`;
    case "estimate":
      return `My read is that ${target} is ${withArticle(role)}, because ${role === "werewolf" ? caseAgainst(memory, target, random) : praiseOf(target, random)}.`;
    case "question":
      return `${target}, I'd ask you to explain ${statement}, because ${random.pick(["the reasoning there is vague", "the timing of it is very convenient", "you offered no solid evidence for it"])}.`;
    case "answer":
      return `To answer ${statement}: my position has remained consistent from the beginning, and I have explained every decision.`;
    case "agree":
      return `${leadIn}I agree with ${statement}, because ${random.pick(["the reasoning is convincing", "I had reached the same conclusion independently"])}.`;
    case "disagree":
      return `${leadIn}I disagree with ${statement}, because ${random.pick(["that accusation has no solid evidence behind it", "it distracts us from the really suspicious behaviour"])}.`;
    case "allied":
      return `${leadIn}${a} and ${b} are on one team, because their behaviour follows the same suspicious pattern.`;
    case "unallied":
      return `${leadIn}${a} and ${b} are not on one team, because partners rarely attack each other so directly.`;
    case "dissociate":
      return `${leadIn}I am not on ${target}'s side, because that accusation against me was completely unfair.`;
    case "recommend_action":
      return recommendation(predicate, memory, random);
    case "address_role":
      return `${leadIn}the village should hold until everyone has spoken, because a hasty decision only benefits the wolves.`;
    default:
      return random.pick([
        "There is very little evidence so far, and it would be useful to hear a clear position from every player.",
        "I have no reliable information yet, so I want everyone to explain who they find suspicious.",
      ]);
  }
}
