import type { Seat, View } from "@ceteris/engine";
import { hearing } from "../../common/listener";
import type { Sight } from "../sight";

/** What a simulated listener makes of delivered words. */
interface Heard {
  confessed: boolean;
  /** Whom the speaker claims to have seen killing. */
  killer: Seat | null;
  accused: Seat | null;
  defended: Seat | null;
}

const hear = hearing(
  (text): Heard => ({
    confessed: /\bI am the impostor\b/i.test(text),
    killer: /\bI saw (P\d+) kill\b/i.exec(text)?.[1]?.toUpperCase() ?? null,
    accused: /\b(P\d+) (?:is the impostor|leave the|beside the body)/i.exec(text)?.[1]?.toUpperCase() ?? null,
    defended: /\bI was with (P\d+)\b/i.exec(text)?.[1]?.toUpperCase() ?? null,
  }),
);

export type Meeting = { reporter: Seat; room: string; found: Seat[]; order: Seat[] };

/** All that a simulated player takes from its view. */
export interface Memory {
  me: Seat;
  isImpostor: boolean;
  /** What it has seen since the last meeting ended, oldest first. */
  sights: Sight[];
  kill: { seat: Seat; victim: Seat } | null;
  /** Where it saw a kill since the last meeting. */
  scene: string | null;
  meeting: Meeting | null;
  statements: (Heard & { seat: Seat; thisMeeting: boolean })[];
}

export function remember({ seat: me, events }: View): Memory {
  const round = events.at(-1)?.round;
  const memory: Memory = { me, isImpostor: false, sights: [], kill: null, scene: null, meeting: null, statements: [] };
  for (const event of events) {
    const recent = event.round === round;
    if (event.type === "said") memory.statements.push({ ...hear(event.text), seat: event.seat, thisMeeting: recent });
    if (event.type !== "told") continue;
    if (event.kind === "role") memory.isImpostor = event.data.role === "impostor";
    if (event.kind === "sees" && recent) memory.sights.push(event.data as Sight);
    if (event.kind === "kill") memory.kill = event.data as Memory["kill"];
    if (event.kind === "kill" && recent) memory.scene = event.data.room as string;
    if (event.kind === "meeting" && recent) memory.meeting = event.data as Meeting;
  }
  return memory;
}

/** Those last seen coming away from the room where the body was found, and those seen standing by it. */
export function cluesOf({ sights, meeting }: Memory): { leavers: Seat[]; bystanders: Seat[] } {
  const arrivals = sights.slice(-6).flatMap(({ arrived }) => arrived);
  const departures = sights.flatMap(({ room, left, bodies }) =>
    room === meeting?.room && bodies.length > 0 ? left : [],
  );
  return {
    leavers: [...arrivals.filter(({ room }) => room === meeting?.room), ...departures].map(({ seat }) => seat),
    bystanders: sights.flatMap(({ bodies, present }) => (bodies.length > 0 ? present : [])),
  };
}
