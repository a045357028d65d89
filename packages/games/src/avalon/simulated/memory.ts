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

type Statement = ReturnType<typeof hear> & { seat: Seat; round: number };

interface PastQuest {
  quest: number;
  round: number;
  team: Seat[];
  fails: number;
  succeeded: boolean;
}

/** A seat's view, sorted for use. */
export class Memory {
  role: Role = "servant";
  seen: Seat[] = [];
  round: number = 0;
  leader: Seat | null = null;
  attempt: number = 1;
  /** The latest proposal. */
  team: Seat[] = [];
  quests: PastQuest[] = [];
  approvals: { seat: Seat; round: number }[] = [];
  statements: Statement[] = [];

  constructor(
    readonly me: Seat,
    readonly events: readonly GameEvent[],
    readonly seats: Seat[],
  ) {}
}

export function remember(options: Options, { seat: me, events }: View): Memory {
  const memory = new Memory(me, events, numberedSeats(options.players));
  for (const event of events) {
    const { round } = event;
    memory.round = round;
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
