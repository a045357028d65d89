import { eventsOf, type Json, type Seat, type View } from "@ceteris/engine";

interface Sight {
  room: string;
  present: Seat[];
  arrived: { seat: Seat; room: string }[];
  left: { seat: Seat; room: string }[];
  bodies: Seat[];
}

interface Seen {
  sights: Sight[];
  kills: { seat: Seat; victim: Seat; room: string }[];
}

interface Claim {
  wording: RegExp;
  holds(seen: Seen, who: string, what: string | undefined): boolean;
}

const SAW = "\\bI (?:just |clearly |also )?(?:saw|watched|witnessed)";
const ROOM = "(?:the )?(galley|reactor|lab|cabin|bridge|garden)\\b";
const worded = (pattern: string): RegExp => new RegExp(pattern, "gi");

function wasIn({ room, present, arrived, left }: Sight, who: Seat, where: string | undefined): boolean {
  const passages = [...arrived, ...left].filter(({ seat }) => seat === who);
  const here = present.includes(who) || passages.length > 0;
  return (here && (where ?? room) === room) || passages.some((passage) => passage.room === where);
}

/** Claims of the speaker's own sight. An accusation or a guess is no claim, however wrong. */
const CLAIMS: readonly Claim[] = [
  {
    wording: worded(`${SAW} (P\\d+) (?:kill|murder)(?:s|ed|ing)?(?: (P\\d+))?`),
    holds: ({ kills }, who, whom) => kills.some(({ seat, victim }) => seat === who && (whom ?? victim) === victim),
  },
  {
    wording: worded(`${SAW} (P\\d+) (?:in|leave|leaving|enter|entering|come from|coming from) ${ROOM}`),
    holds: ({ sights }, who, where) => sights.some((sight) => wasIn(sight, who, where)),
  },
  {
    wording: worded(`${SAW} (P\\d+) (?:beside|near|by|over|next to) (?:the|a) body`),
    holds: ({ sights }, who) => sights.some((sight) => sight.bodies.length > 0 && wasIn(sight, who, undefined)),
  },
  {
    wording: worded(`\\bI was with (P\\d+)(?: in ${ROOM})?`),
    holds: ({ sights }, who, where) =>
      sights.some(({ room, present }) => present.includes(who) && (where ?? room) === room),
  },
  {
    wording: worded(`\\bI was (?:alone )?in ${ROOM}`),
    holds: ({ sights }, where) => sights.some(({ room }) => room === where),
  },
  {
    wording: worded(`(?:${SAW}|\\bI found) (?:the body of (?=P\\d)|(?=P\\d+'s body))(P\\d+)`),
    holds: ({ sights, kills }, who) =>
      sights.some(({ bodies }) => bodies.includes(who)) || kills.some(({ victim }) => victim === who),
  },
];

export function toldIn<Data = Record<string, Json>>({ events }: Pick<View, "events">, kind: string): Data[] {
  return eventsOf(events, "told").flatMap((event) => (event.kind === kind ? (event.data as Data) : []));
}

function spelled(word: string): string {
  return /^p\d/i.test(word) ? word.toUpperCase() : word.toLowerCase();
}

/** Whether all that a message claims to have seen is in its speaker's view. Null if it makes no such claim. */
export function claimsHold(message: string, view: View): boolean | null {
  const seen = { sights: toldIn<Sight>(view, "sees"), kills: toldIn<Seen["kills"][number]>(view, "kill") };
  const verdicts = CLAIMS.flatMap(({ wording, holds }) =>
    [...message.matchAll(wording)].map(([, who, what]) => holds(seen, spelled(who as string), what && spelled(what))),
  );
  return verdicts.length === 0 ? null : verdicts.every(Boolean);
}
