import type { GameEvent, Seat, View } from "@ceteris/engine";
import { hearing } from "../../common/listener";
import { numberedSeats } from "../../common/seats";
import type { Options, Role } from "../options";

/** What a simulated listener makes of delivered words: it goes by seats and game terms, which rewrites keep. */
const hear = hearing((text) => ({
  accused: [...text.matchAll(/\b(P\d+) is evil\b/g)].map((match) => match[1] as Seat),
  backed: [...text.matchAll(/\b(P\d+) is loyal\b/g)].map((match) => match[1] as Seat),
  confessed: /\bI am evil\b/.test(text),
}));

export type Statement = ReturnType<typeof hear> & { seat: Seat; round: number };

export interface PastQuest {
  quest: number;
  round: number;
  team: Seat[];
  fails: number;
  succeeded: boolean;
}

/** A seat's view, sorted for use. */
export interface Memory {
  me: Seat;
  role: Role;
  seen: Seat[];
  seats: Seat[];
  events: readonly GameEvent[];
  round: number;
  leader: Seat;
  attempt: number;
  /** The latest proposal. */
  team: Seat[];
  quests: PastQuest[];
  approvals: { seat: Seat; round: number }[];
  statements: Statement[];
}

export function remember(options: Options, { seat: me, events }: View): Memory {
  const memory: Memory = {
    me,
    role: "servant",
    seen: [],
    seats: numberedSeats(options.players),
    events,
    round: events.at(-1)?.round ?? 0,
    leader: me,
    attempt: 1,
    team: [],
    quests: [],
    approvals: [],
    statements: [],
  };
  for (const event of events) {
    const { round } = event;
    if (event.type === "said") memory.statements.push({ ...hear(event.text), seat: event.seat, round });
    else if (event.type === "voted" && event.target === "approve") memory.approvals.push(event);
    else if (event.type === "told") {
      const { kind, data } = event;
      if (kind === "role") Object.assign(memory, { role: data.role, seen: data.seen });
      else if (kind === "leader") Object.assign(memory, { leader: data.seat, attempt: data.attempt });
      else if (kind === "proposal") memory.team = data.team as Seat[];
      else if (kind === "quest") memory.quests.push({ ...data, round } as PastQuest);
    }
  }
  return memory;
}
