import { sampleAnswer } from "@ceteris/engine";
import fc from "fast-check";
import { dealt } from "./werewolf";

export const tables = fc.record({
  werewolves: fc.integer({ min: 1, max: 3 }),
  seers: fc.integer({ min: 0, max: 1 }),
  guards: fc.integer({ min: 0, max: 1 }),
  witches: fc.integer({ min: 0, max: 1 }),
  hunters: fc.integer({ min: 0, max: 1 }),
  villagers: fc.integer({ min: 1, max: 5 }),
  sheriff: fc.boolean(),
  talkRounds: fc.integer({ min: 1, max: 2 }),
  maxUtterances: fc.integer({ min: 1, max: 5 }),
  revealRoles: fc.boolean(),
  maxDays: fc.integer({ min: 1, max: 4 }),
  freeSpeech: fc.boolean(),
  packLeader: fc.boolean(),
  guardMayRepeat: fc.boolean(),
  tieByLot: fc.boolean(),
});

/** Two other seats change roles, and predicates, ratings and night moves that leave no trace are each world's own. */
export function otherWorld({ game, options, seed }, me, random) {
  const { seats, roles } = game.setup(options, seed).state;
  const isWolf = (seat) => roles[seat] === "werewolf";
  const [a, ...rest] = random.shuffle(seats.filter((seat) => seat !== me && !(isWolf(me) && isWolf(seat))));
  const b = rest.find((seat) => roles[seat] !== roles[a]);
  if (!b) return null;
  const deck = seats.map((seat) => roles[{ [a]: b, [b]: a }[seat] ?? seat]);
  // The death of a wolf, or of one who can kill or save, would show in who else dies and in how long the game lasts.
  const spared = [a, b].some((seat) => ["werewolf", "witch", "hunter"].includes(roles[seat])) ? [a, b] : [];

  function answer({ seat, kind, form, speech }, { state }, { shared, own }) {
    const legal = form.fields?.target?.options;
    const prey = state.alive.filter((seat) => state.roles[seat] !== "werewolf");
    const victim = prey.find((seat) => !spared.includes(seat)) ?? prey[0];
    if (kind === "speech" && !speech.free) return { utterances: sampleAnswer(form, own).utterances.slice(0, 1) };
    if (kind === "potion") return { potion: "none" };
    if (kind === "vote" || kind === "shoot")
      return { target: shared.pick(legal.filter((target) => !spared.includes(target))) };
    if (kind === "protect") return { target: own.pick(legal.filter((target) => target !== victim)) };
    if (kind !== "attack") return /^(divine|rate)/.test(kind) ? sampleAnswer(form, own) : undefined;
    const [first, second] = state.alive.filter((seat) => state.roles[seat] === "werewolf");
    const quarrels = !isWolf(me) && seat === first && second && state.agenda[0].type === "night";
    return { target: quarrels ? own.pick(legal) : victim };
  }

  return {
    setup: dealt(options, seed, deck),
    answer,
    reveals: ({ type, kind, action, seat, role, data }) =>
      [a, b].includes(kind === "divined" ? data.target : (action === "shoot" || (type === "removed" && role)) && seat),
  };
}
