import {
  type EventBody,
  type EventDraft,
  type GameEvent,
  type Json,
  type Reasoning,
  type SeatInfo,
  type Stage,
  type Step,
  transcriptSchema,
} from "@ceteris/engine";
import { quote } from "@ceteris/input";
import { z } from "zod";

export interface Player {
  name: string;
  role: string;
  camp: string;
  /** The model, team or person behind the name, if the log says. */
  playedBy?: string;
}

export type Seated = Player & SeatInfo;

/** Throws, with the place in the log that is being read. */
export type Fault = (cause: string) => never;

/** What a log holds, whatever its format. */
export const recordingSchema = z.object({
  transcript: transcriptSchema,
  playedBy: z.record(z.string(), z.string()),
  notes: z.array(z.string()).describe("What a reader of this game should know."),
});
export type Recording = z.output<typeof recordingSchema>;

type Audience = "all" | readonly Seated[];

/** Reasoning is kept with the move, and so is in no event. */
function privately(reasoning: string | null | undefined): { reasoning?: Reasoning } {
  return reasoning ? { reasoning: { reasoning } } : {};
}

/** Writes another program's game down in the events that ours share. */
export class Recorder {
  readonly players: readonly Seated[];
  private readonly steps: Step[] = [];
  private readonly events: GameEvent[] = [];
  private readonly removed = new Set<Seated>();
  private readonly notes: string[] = [];
  private stage: Stage = { round: 0, phase: "deal" };
  /** The kind of the open step, and those who have moved in it. */
  private turn = { kind: "", movers: new Set<Seated>() };
  private statements = 0;

  /** Members of the `pack` role know each other from the start. */
  constructor(players: readonly Player[], pack: string | null, fault: Fault) {
    if (players.length < 2) fault("a game needs two players or more.");
    const twin = players.find(({ name }, index) => players.findIndex((other) => other.name === name) < index);
    if (twin) fault(`two players are named ${quote(twin.name)}.`);
    this.players = players.map((player, index) => ({ ...player, seat: `P${index + 1}` }));
    for (const player of this.players) {
      const { seat, name, role } = player;
      const mates = role === pack ? this.living(role).filter((other) => other !== player) : [];
      const data = { seat, role, pack: mates.map((mate) => mate.seat) };
      this.emit([player], `${name}'s role is ${role}.`, { type: "told", kind: "role", data });
    }
  }

  named(name: string, fault: Fault): Seated {
    return this.players.find((player) => player.name === name) ?? fault(`no player is named ${quote(name)}.`);
  }

  living(role: string): Seated[] {
    return this.players.filter((player) => player.role === role && !this.removed.has(player));
  }

  enter(round: number, phase: string): void {
    this.stage = { round, phase };
  }

  /** A message with no words is no utterance. */
  say(player: Seated, words: string, audience: Audience = "all", reasoning?: string | null): void {
    const text = words.replace(/\r\n?/g, "\n").trim();
    if (!text) return;
    const utterances = [{ predicate: null, natural: text, delivered: text }];
    const move = { type: "speech", utterances, ...privately(reasoning) } as const;
    this.open("said", { [player.seat]: move });
    this.statements += 1;
    this.emit(audience, text, { type: "said", seat: player.seat, id: `s${this.statements}` });
  }

  /** Votes in a row make one ballot, until someone votes again. */
  vote(player: Seated, ballot: string, target: string | null, text: string, reasoning?: string | null): void {
    this.continue(ballot, player);
    const { seat } = player;
    const move = { type: "answer", answer: { target }, ...privately(reasoning) } as const;
    (this.steps.at(-1) as Step).moves[seat] = move;
    this.emit("all", text, { type: "voted", seat, ballot, target, weight: 1, byDefault: false });
  }

  /** `player` is null for a side's joint move. */
  act(player: Seated | null, action: string, target: Seated | null, audience: Audience, text: string): void {
    this.continue("narration");
    const [seat, aim] = [player?.seat ?? null, target?.seat ?? null];
    this.emit(audience, text, { type: "acted", seat, action, target: aim, byDefault: false });
  }

  /** `revealed` is whether the table was told the role. */
  remove(player: Seated, cause: "killed" | "executed", revealed: boolean): void {
    this.continue("narration");
    this.removed.add(player);
    const role = revealed ? player.role : null;
    const fate = cause === "killed" ? "was killed in the night" : "is voted out";
    const text = `${player.name} ${fate}.${role ? ` Their role was ${role}.` : ""}`;
    this.emit("all", text, { type: "removed", seat: player.seat, cause, role });
  }

  tell(audience: Audience, text: string, kind: string, data: Record<string, Json> = {}): void {
    this.continue("narration");
    this.emit(audience, text, { type: "told", kind, data });
  }

  note(text: string): void {
    this.notes.push(text);
  }

  /** With no winner, the game is unfinished, and a note says so: `why`, if the log tells. */
  close(winner: string | null, why = "The log names no winner, so the game counts as unfinished."): Recording {
    if (winner === null) this.note(why);
    const { players, steps, events, notes } = this;
    const seats = players.map(({ seat, name, role, camp }) => ({ seat, name, role, camp }));
    return {
      transcript: { seats, steps, events, probes: [], result: winner === null ? null : { winners: [winner] } },
      playedBy: Object.fromEntries(players.flatMap(({ seat, playedBy }) => (playedBy ? [[seat, playedBy]] : []))),
      notes,
    };
  }

  private open(kind: string, moves: Step["moves"] = {}): void {
    this.steps.push({ ...this.stage, forkable: false, moves });
    this.turn = { kind, movers: new Set() };
  }

  private continue(kind: string, mover?: Seated): void {
    const last = this.steps.at(-1);
    const moved = last?.round !== this.stage.round || last.phase !== this.stage.phase;
    // What a ballot led to is told in the ballot's own step.
    const fits = this.turn.kind === kind || (kind === "narration" && this.turn.kind !== "said");
    if (moved || !fits || (mover && this.turn.movers.has(mover))) this.open(kind);
    this.turn.kind = kind;
    if (mover) this.turn.movers.add(mover);
  }

  private emit(heard: Audience, text: string, body: EventBody): void {
    const audience: EventDraft["audience"] = heard === "all" ? heard : heard.map(({ seat }) => seat);
    this.events.push({ ...body, ...this.stage, audience, text, position: this.steps.length - 1 });
  }
}
