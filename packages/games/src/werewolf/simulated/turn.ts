import type { Predicate, Seat } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { claimants, type Memory } from "./memory";

function claims(memory: Memory, suspect: Seat, random: Random): Predicate[] {
  const { me, role } = memory;
  const claimed = memory.claims.get(me);
  const rivals = claimants(memory, "seer").filter((seat) => seat !== me);
  const told = memory.statements.flatMap(({ seat, divined }) => (seat === me && divined ? [divined.target] : []));
  const announce = (as: string): Predicate[] => (claimed === as ? [] : [{ predicate: "claim_role", role: as }]);
  const pressed =
    memory.statements.filter(({ round, accused }) => round === memory.round && accused === me).length >= 2;
  if (role === "seer") {
    const news = memory.divined.filter((seat) => !told.includes(seat));
    const urgent = claimed || pressed || rivals.length > 0 || news.some((seat) => memory.known.get(seat));
    if (!urgent && random.float() < 0.5) return [];
    const results = news.map((target) => ({
      predicate: "claim_divine",
      target,
      camp: memory.known.get(target) ? "wolves" : "village",
    }));
    return [...announce("seer"), ...results];
  }
  const bluffs =
    !claimed && !rivals.some((seat) => memory.pack.includes(seat) || memory.shown.has(seat)) && random.float() < 0.2;
  if (
    role === "werewolf" &&
    (claimed === "seer" || bluffs) &&
    told.length < Math.max(1, memory.round) &&
    !told.includes(suspect)
  ) {
    return [...announce("seer"), { predicate: "claim_divine", target: suspect, camp: "wolves" }];
  }
  if (!pressed || claimed) return [];
  if (role === "hunter") return announce(role);
  if (role === "witch")
    return [
      ...announce(role),
      ...(memory.saved ? [{ predicate: "claim_potion", potion: "antidote", target: memory.saved }] : []),
    ];
  if (role !== "guard") return announce("villager");
  return [...announce("guard"), ...(memory.shielded ? [{ predicate: "claim_guard", target: memory.shielded }] : [])];
}

function remarks(memory: Memory, suspects: Seat[], suspect: Seat): Predicate[] {
  const today = memory.statements.filter(({ seat, round }) => seat !== memory.me && round === memory.round);
  const trusted = suspects.at(-1) as Seat;
  const attack = today.findLast(({ accused }) => accused === memory.me);
  const echo = today.findLast(({ accused }) => accused === suspect);
  const dubious = memory.statements.findLast(({ seat }) => seat === suspect);
  const options: (Predicate | false | undefined)[] = [
    attack && { predicate: "answer", statement: attack.id },
    attack && { predicate: "disagree", statement: attack.id },
    echo && { predicate: "agree", statement: echo.id },
    dubious && { predicate: "question", target: suspect, statement: dubious.id },
    trusted !== suspect && { predicate: "estimate", target: trusted, role: "villager" },
    echo && { predicate: "unallied", a: echo.seat, b: suspect },
    suspects.length > 3 && Boolean(dubious) && { predicate: "allied", a: suspect, b: suspects[1] as Seat },
    attack?.seat === suspect && { predicate: "dissociate", target: suspect },
    memory.round < 2 && { predicate: "address_role", role: "village", advice: "hold" },
  ];
  return options.filter((option): option is Predicate => Boolean(option));
}

/** `suspects` are those whom this seat is willing to accuse, most suspect first. */
export function planTurn(memory: Memory, suspects: Seat[], random: Random): Predicate[] {
  const [suspect] = suspects;
  if (!suspect) return [{ predicate: "fluff" }];
  const opening = claims(memory, suspect, random);
  const asides = random.shuffle(remarks(memory, suspects, suspect)).slice(0, random.integer(1, 2));
  if (memory.round === 0)
    return [
      ...opening,
      { predicate: "recommend_action", actor: suspects.at(-1) as Seat, action: "vote_sheriff", target: memory.me },
    ];
  if (
    opening.length === 0 &&
    !memory.statements.some(({ seat, round }) => round > 0 && seat === suspect) &&
    random.float() < 0.5
  ) {
    return [{ predicate: "fluff" }, ...asides];
  }
  const actor = [memory.sheriff, suspects.at(-1)].find((seat) => seat && seat !== suspect && seat !== memory.me);
  const push = actor ? [{ predicate: "recommend_action", actor, action: "vote_execute", target: suspect }] : [];
  return [...opening, { predicate: "estimate", target: suspect, role: "werewolf" }, ...asides, ...push];
}
