// How a log is told to a listener. Its talk goes by names and our questions go by seats, so each name gets its seat.

import { type EventDraft, nameWithSeat, quotedUnlessPlain, type Seat } from "@ceteris/engine";
import { literal } from "@ceteris/language";
import { KINDS } from "./kinds";
import type { RecordedGame } from "./schema";

type Player = RecordedGame["seats"][number];
type Logged = RecordedGame["events"][number];

const ALL = new Intl.ListFormat("en-GB");
const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

const called = ({ name, seat }: Player): string => nameWithSeat(name, seat);

export function rulesOf({ game, seats }: RecordedGame): string {
  const { rules, roles, openDeck } = KINDS[game];
  // In the alphabet's order, which says nothing of who holds which.
  const dealt = [...new Set(seats.map(({ role }) => role))].sort();
  const deck = dealt.map((role) => `${quotedUnlessPlain(role)} (${seats.filter((each) => each.role === role).length})`);
  return [
    rules,
    ...(openDeck ? [`The roles dealt are ${ALL.format(deck)}.`] : []),
    ...dealt.flatMap((role) => roles.get(role) ?? []),
  ].join(" ");
}

/** Whom a role is shown before play, which no log writes down. They are in the order of their seats. */
function sightOf(player: Player, seats: readonly Player[]): { seen: Player[]; text: string } {
  const others = seats.filter((other) => other !== player);
  const shown = (seen: Player[], what: string): { seen: Player[]; text: string } => ({
    seen,
    text: seen.length > 0 ? ` ${ALL.format(seen.map(called))} ${seen.length > 1 ? "are" : "is"} ${what}.` : "",
  });
  const evilBut = (role: string): Player[] => others.filter((other) => other.camp === "evil" && other.role !== role);
  if (player.role === "merlin") return shown(evilBut("mordred"), "evil");
  if (player.camp === "evil" && player.role !== "oberon") return shown(evilBut("oberon"), "evil too");
  if (player.role === "percival") {
    const seen = others.filter(({ role }) => role === "merlin" || role === "morgana");
    return { seen, text: seen.length > 0 ? ` Merlin is ${EITHER.format(seen.map(called))}.` : "" };
  }
  const inPack = ["werewolf", "mafia", "freemason"].includes(player.role);
  return shown(inPack ? others.filter(({ role }) => role === player.role) : [], `${player.role} too`);
}

/** Who is at the table, and then what each one alone is told. */
export function dealIn({ game, seats }: RecordedGame): EventDraft[] {
  const dealt = { type: "told", round: 0, phase: "deal" } as const;
  const table = `The players are ${ALL.format(seats.map(called))}. They talk by name, and you answer by seat.`;
  const roles = seats.map((player): EventDraft => {
    const { seat, role, camp } = player;
    const { seen, text } = sightOf(player, seats);
    return {
      ...dealt,
      kind: "role",
      data: { seat, role, [game === "avalon" ? "seen" : "pack"]: seen.map((other) => other.seat) },
      audience: [seat],
      text: `${called(player)} has the role ${quotedUnlessPlain(role)}, on the side of the ${quotedUnlessPlain(camp)}.${text}`,
    };
  });
  return [{ ...dealt, kind: "players", data: {}, audience: "all", text: table }, ...roles];
}

/** Gives each name in one of the importer's own sentences its seat. */
function seating(seats: readonly Player[]): (sentence: string) => string {
  const byName = new Map(seats.filter(({ name }) => name !== "").map((player) => [player.name, called(player)]));
  const longestFirst = [...byName.keys()].sort((a, b) => b.length - a.length);
  const names = longestFirst.map(literal).join("|");
  const pattern = new RegExp(`(?<=^|\\s)(?:${names})(?=[\\s.,]|$)`, "g");
  return (sentence) => sentence.replace(pattern, (name) => byName.get(name) ?? name).replace(/\s+/g, " ");
}

/**
 * Tells any event but public talk, to those who saw it. Whatever a person or another program wrote is quoted. A whisper
 * is told and not said, since it is never reworded or measured.
 */
export function narrator({ seats }: RecordedGame): (event: Logged, living: readonly Seat[]) => EventDraft[] {
  const seated = seating(seats);
  const playerAt = (seat: Seat): Player | undefined => seats.find((player) => player.seat === seat);
  return ({ position: _, ...event }, living) => {
    const { round, phase, audience, text } = event;
    const told = { type: "told", round, phase } as const;
    if (event.type === "told") return [{ ...event, text: `The host: ${JSON.stringify(text)}` }];
    if (event.type === "said") {
      const whisper = `In private, ${called(playerAt(event.seat) as Player)}: ${JSON.stringify(text)}`;
      return [{ ...told, kind: "whisper", data: { seat: event.seat }, audience, text: whisper }];
    }
    const events: EventDraft[] = [{ ...event, text: seated(text) }];
    const executed = event.type === "removed" && event.cause === "executed" ? playerAt(event.seat) : undefined;
    const mediums = living.filter((seat) => playerAt(seat)?.role === "medium");
    if (executed && mediums.length > 0) {
      const finding = `The medium learns that ${called(executed)} was ${executed.role === "werewolf" ? "a werewolf" : "human"}.`;
      events.push({ ...told, kind: "medium", data: { seat: executed.seat }, audience: mediums, text: finding });
    }
    return events;
  };
}
