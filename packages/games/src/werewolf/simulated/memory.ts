import type { EventOf, Seat, View } from "@ceteris/engine";
import { hearing } from "../../common/listener";
import { type Options, seatsOf } from "../options";

/** What a simulated listener makes of delivered words. It gets no predicate. */
interface Heard {
  claimedRole: string | null;
  confessed: boolean;
  divined: { target: Seat; wolf: boolean } | null;
  accused: Seat | null;
  defended: Seat | null;
}

const hear = hearing((text): Heard => {
  const divined = /\bI divined (P\d+)\b.*?\b(werewolf|village)/.exec(text);
  const accused = /\b(P\d+) is a werewolf|vote to execute (P\d+)|not on (P\d+)'s side/i.exec(text);
  return {
    claimedRole: /\bI am (?:the|a) (seer|guard|witch|hunter|villager)\b/.exec(text)?.[1] ?? null,
    confessed: /\bI am a werewolf\b/.test(text),
    divined: divined && { target: divined[1] as Seat, wolf: divined[2] === "werewolf" },
    accused: accused?.slice(1).find(Boolean) ?? null,
    defended: /\b(P\d+) is (?:a villager|the seer|the guard)/.exec(text)?.[1] ?? null,
  };
});

interface Statement extends Heard {
  id: string;
  seat: Seat;
  round: number;
}

/** A seat's view, sorted for use. */
export class Memory {
  role: string = "villager";
  pack: Seat[] = [];
  round: number = 0;
  sheriff: Seat | null = null;
  /** Whether each player is a wolf, where this seat knows for certain. */
  known = new Map<Seat, boolean>();
  /** The same, where the whole table knows. */
  shown = new Map<Seat, boolean>();
  divined: Seat[] = [];
  shielded: Seat | null = null;
  claims = new Map<Seat, string>();
  statements: Statement[] = [];
  votes: EventOf<"voted">[] = [];
  /** The latest victim that each wolf proposed tonight. */
  proposed: Seat[] = [];
  /** Whom the witch last heard that the wolves attack. */
  attacked: Seat | null = null;
  /** Whom the witch gave her antidote. */
  saved: Seat | null = null;

  constructor(
    readonly me: Seat,
    readonly events: View["events"],
    public alive: Seat[],
  ) {}
}

function learn(memory: Memory, { kind, data }: EventOf<"told">): void {
  if (kind === "role") {
    memory.role = data.role as string;
    memory.pack = data.pack as Seat[];
    memory.known.set(memory.me, memory.role === "werewolf");
    if (memory.role === "werewolf")
      for (const seat of memory.alive) memory.known.set(seat, seat === memory.me || memory.pack.includes(seat));
  } else if (kind === "divined") {
    memory.known.set(data.target as Seat, data.camp === "wolves");
    memory.divined.push(data.target as Seat);
  } else if (kind === "sheriff") memory.sheriff = data.seat as Seat | null;
  else if (kind === "victim") {
    memory.attacked = data.target as Seat;
    memory.known.set(memory.attacked, false);
  } else if (kind === "day") memory.proposed = [];
}

/** An utterance is in hundreds of views. */
const statements = new WeakMap<EventOf<"said">, Statement[]>();

/** A free message makes several points, which are heard a sentence at a time. */
function statementsOf(event: EventOf<"said">, { freeSpeech }: Options): Statement[] {
  const known = statements.get(event);
  if (known) return known;
  const { id, seat, round, text } = event;
  const heard = (freeSpeech ? text.split(/(?<=[.!?])\s+/) : [text]).map((words) => {
    const { claimedRole, confessed, divined, accused, defended } = hear(words);
    return { claimedRole, confessed, divined, accused, defended, id, seat, round };
  });
  statements.set(event, heard);
  return heard;
}

/** A turn of speech reads one view several times running: for its predicates, and for the words of each. */
let latest: { options: Options; view: View; memory: Memory } | undefined;

export function remember(options: Options, view: View): Memory {
  if (latest?.view !== view || latest.options !== options) latest = { options, view, memory: read(options, view) };
  return latest.memory;
}

function read(options: Options, view: View): Memory {
  const memory = new Memory(view.seat, view.events, seatsOf(options));
  for (const event of view.events) {
    memory.round = event.round;
    if (event.type === "told") learn(memory, event);
    else if (event.type === "voted" && event.ballot === "execution") memory.votes.push(event);
    else if (event.type === "acted" && event.action === "protect") memory.shielded = event.target;
    else if (event.type === "acted" && event.action === "antidote") memory.saved = event.target;
    else if (event.type === "acted" && event.action === "propose_attack" && event.target)
      memory.proposed.push(event.target);
    else if (event.type === "said") {
      for (const statement of statementsOf(event, options)) {
        memory.statements.push(statement);
        if (statement.claimedRole) memory.claims.set(statement.seat, statement.claimedRole);
      }
    } else if (event.type === "removed") {
      memory.alive = memory.alive.filter((seat) => seat !== event.seat);
      if (event.role) memory.claims.set(event.seat, event.role);
      // Where no poison is about, a death in the night clears the dead.
      if (!event.role && (event.cause !== "killed" || options.witches > 0)) continue;
      memory.known.set(event.seat, event.role === "werewolf");
      memory.shown.set(event.seat, event.role === "werewolf");
    }
  }
  return memory;
}

/** Those who claim a role that only one player has, or were shown to have it. */
export function claimants(memory: Memory, role: string): Seat[] {
  const seats: Seat[] = [];
  for (const [seat, claimed] of memory.claims) if (claimed === role) seats.push(seat);
  return seats;
}
