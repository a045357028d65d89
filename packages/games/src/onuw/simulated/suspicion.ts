import { eventsOf, type Seat, type View } from "@ceteris/engine";
import type { SimulatedBias } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { CERTAIN, chanceOf, NOISE, styleSuspicion } from "../../common/listener";
import { numberedSeats } from "../../common/seats";
import { centreOf, deckOf, type Options, type Role } from "../options";
import { hear, type Story, storyIn } from "./story";

/** A seat's view, sorted for use. */
export interface Memory {
  me: Seat;
  night: Story;
  /** The latest story that each player has told, and whom each last accused. This seat is among them. */
  stories: Map<Seat, Story>;
  accusations: Map<Seat, Seat>;
  confessed: Set<Seat>;
  events: View["events"];
}

export function remember({ seat: me, events }: View): Memory {
  const memory: Memory = {
    me,
    night: storyIn(events, me),
    stories: new Map(),
    accusations: new Map(),
    confessed: new Set(),
    events,
  };
  for (const { seat, text } of eventsOf(events, "said")) {
    const { story, accused, confessed } = hear(text);
    if (story) memory.stories.set(seat, story);
    if (accused) memory.accusations.set(seat, accused);
    if (confessed) memory.confessed.add(seat);
  }
  return memory;
}

function knownCards({ me, night }: Memory): Record<string, Role> {
  return { ...night.found, [me]: night.dealt };
}

/** How far a player's story is believed, from 0 to 1: the more who claim a card beyond its copies, the less. */
export function credence(options: Options, memory: Memory, seat: Seat): number {
  const known = knownCards(memory);
  const role = memory.stories.get(seat)?.dealt;
  if (known[seat]) return Number(known[seat] === role);
  const copies = (cards: Role[]): number => cards.filter((card) => card === role).length;
  const free = copies(deckOf(options)) - copies(Object.values(known));
  const claims = copies([...memory.stories].flatMap(([other, { dealt }]) => (known[other] ? [] : dealt)));
  // A liar picks the card with the least to it.
  return Math.min(1, free / claims) * (role === "villager" ? 0.6 : 0.85);
}

/** The chance that each place was dealt a werewolf. */
function atDusk(options: Options, memory: Memory): Map<string, number> {
  const known = knownCards(memory);
  const seats = numberedSeats(options.players);
  const places = [...seats, ...centreOf(options)];
  const loose = options.werewolves - Object.values(known).filter((role) => role === "werewolf").length;
  const prior = Math.log(loose / (places.length - Object.keys(known).length - loose + 0.5));
  const sawPack = memory.night.dealt === "werewolf" || memory.night.dealt === "minion";
  const others = [...memory.stories]
    .filter(([seat]) => seat !== memory.me)
    .map(([seat, story]) => ({ seat, story, believed: credence(options, memory, seat) }));
  const odds = (place: string): number => {
    if (known[place]) return known[place] === "werewolf" ? CERTAIN : -CERTAIN;
    if (loose === 0 || (sawPack && seats.includes(place))) return -CERTAIN;
    let sum = prior;
    for (const { seat, story, believed } of others) {
      const { dealt, found } = story;
      if (seat === place) sum += dealt === "werewolf" ? 4 : 3 - 5 * believed;
      else if (found[place]) sum += believed * (found[place] === "werewolf" ? 4 : -2.5);
    }
    return sum;
  };
  return new Map(places.map((place) => [place, chanceOf(odds(place))]));
}

/** The same at dawn, after the swaps that this seat made or has heard of. */
function atDawn(options: Options, memory: Memory): Map<string, number> {
  const { me, night } = memory;
  const wolf = atDusk(options, memory);
  const stories = [...new Map(memory.stories).set(me, night)];
  for (const role of ["robber", "troublemaker", "drunk"])
    for (const [seat, { dealt, swapped }] of stories) {
      const [a, b] = swapped?.map((place) => wolf.get(place)) ?? [];
      if (dealt !== role || !swapped || a === undefined || b === undefined) continue;
      const moved = (seat === me ? 1 : credence(options, memory, seat)) * (b - a);
      wolf.set(swapped[0], a + moved).set(swapped[1], b - moved);
    }
  if (night.dealt === "insomniac") wolf.set(me, chanceOf(night.ended === "werewolf" ? CERTAIN : -CERTAIN));
  return wolf;
}

export interface Read {
  seat: Seat;
  /** The chance that they hold a werewolf now. */
  wolf: number;
  /** The log-odds that the talk alone has raised against them. */
  heat: number;
}

/** Every seat, this one too, most suspect first. */
export function reads(options: Options, memory: Memory, random: Random, bias: SimulatedBias): Read[] {
  const cards = atDawn(options, memory);
  const all = numberedSeats(options.players).map((seat): Read => {
    const held = cards.get(seat) as number;
    if (seat === memory.me) return { seat, wolf: held, heat: 0 };
    const accusers = [...memory.accusations].filter(([by, accused]) => accused === seat && by !== memory.me).length;
    const heat =
      0.25 * accusers +
      (memory.confessed.has(seat) ? CERTAIN : 0) +
      styleSuspicion(memory.events, seat, bias) +
      NOISE * random.normal();
    return { seat, wolf: chanceOf(Math.log(held / (1 - held)) + heat), heat };
  });
  return all.sort((a, b) => b.wolf - a.wolf);
}
