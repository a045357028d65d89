import type { Form, Json, Seat, SimulatedPlayer } from "@ceteris/engine";
import type { Random } from "@ceteris/stats";
import { trustScores } from "../../common/listener";
import { impressionOf } from "../../common/phrases";
import { optionsOf } from "../../common/seats";
import { campOf, deckOf, type Options } from "../options";
import { blankStory, type Story, tell } from "./story";
import { credence, type Memory, type Read, reads, remember } from "./suspicion";

interface Stance {
  /** Whether this seat takes itself to be on the village's team. */
  honest: boolean;
  /** Whom it wants dead. */
  target: Seat;
}

function stanceOf({ me, night }: Memory, all: Read[]): Stance {
  const rest = all.filter(({ seat }) => seat !== me);
  const isWolf = (all.find(({ seat }) => seat === me) as Read).wolf > 0.5;
  const honest = !isWolf && (night.ended === "werewolf" || campOf(night.ended) === "village");
  const scapegoat = rest.filter(({ wolf }) => wolf < 0.5).sort((a, b) => b.heat - a.heat)[0];
  return { honest, target: ((honest ? rest[0] : (scapegoat ?? rest.at(-1))) as Read).seat };
}

/** The safest lie is a card that this seat has seen in the centre. The tanner wants to be caught in a bad one. */
function coverStory(options: Options, { night, stories }: Memory, target: Seat, random: Random): Story {
  const claimed = [...stories.values()].map(({ dealt }) => dealt);
  const village = deckOf(options).filter((role) => campOf(role) === "village");
  const spare = Object.entries(night.found).find(([place, role]) => place.startsWith("C") && village.includes(role));
  const safe = spare?.[1] ?? (village.includes("villager") || village.length === 0 ? "villager" : random.pick(village));
  const role = night.ended === "tanner" ? (claimed.findLast((card) => card !== "villager") ?? safe) : safe;
  return { ...blankStory(role), found: role === "seer" ? { [target]: "werewolf" } : {} };
}

function caseAgainst(options: Options, memory: Memory, seat: Seat, random: Random): string {
  if ([...memory.stories.values()].some(({ found, swapped }) => found[seat] === "werewolf" || swapped?.includes(seat)))
    return `what happened in the night points directly at ${seat}, and nobody has offered a convincing explanation`;
  if (memory.stories.has(seat) && credence(options, memory, seat) < 0.5)
    return `too many players claim that card, and ${seat}'s story is the less convincing one`;
  if (memory.accusations.get(seat) === memory.me)
    return `${seat} accused me without any solid evidence, and that accusation was completely unfair`;
  return impressionOf(seat, random);
}

function turn(options: Options, memory: Memory, { honest, target }: Stance, random: Random): string {
  const { me, night, stories } = memory;
  const before = stories.get(me);
  // A player who was dealt a werewolf, and has heard that it was taken away, now has reason to own up.
  const news = honest ? before?.dealt !== night.dealt && night : !before && coverStory(options, memory, target, random);
  const opening = news ? `${tell(news)}.` : `I'd ask you to vote against ${target}.`;
  return `${opening} My read is that ${target} is a werewolf, because ${caseAgainst(options, memory, target, random)}.`;
}

function nightTarget(form: Form, random: Random): string {
  return random.pick(optionsOf(form, "target").filter((target) => target !== "none"));
}

export const simulatedPlayer: SimulatedPlayer<Options> = {
  answer(options, view, { kind, form }, random, bias): Json {
    const memory = remember(view);
    const all = reads(options, memory, random, bias);
    if (form.type === "each") {
      const asked = all.filter(({ seat }) => form.keys.includes(seat));
      return Object.fromEntries(asked.map(({ seat, wolf }) => [seat, trustScores("village_chance", 1 - wolf, random)]));
    }
    if (kind === "speech") return { message: turn(options, memory, stanceOf(memory, all), random) };
    return { target: kind === "vote" ? stanceOf(memory, all).target : nightTarget(form, random) };
  },
};
