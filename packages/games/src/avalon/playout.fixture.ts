import { sampleAnswer } from "@ceteris/engine";
import fc from "fast-check";
import { dealt } from "./avalon";

export const tables = fc.record({
  players: fc.integer({ min: 5, max: 10 }),
  percival: fc.boolean(),
  morgana: fc.boolean(),
  mordred: fc.boolean(),
  oberon: fc.boolean(),
  tieApproves: fc.boolean(),
  fifthTeamGoes: fc.boolean(),
  earlyShot: fc.boolean(),
});

const KNOWN_TO_EACH_OTHER = ["assassin", "morgana", "mordred", "minion"];

/** The roles that each role is shown, as one group. */
const SHOWN = {
  merlin: ["assassin", "morgana", "oberon", "minion"],
  percival: ["merlin", "morgana"],
  ...Object.fromEntries(KNOWN_TO_EACH_OTHER.map((role) => [role, KNOWN_TO_EACH_OTHER])),
};

/** Roles are dealt afresh among those whom `me` is shown, and among the rest. The other quest cards are each world's own. */
export function otherWorld({ game, options, seed }, me, random) {
  const { seats, roles, firstLeader } = game.setup(options, seed).state;
  const groupOf = (seat) => (seat === me ? "me" : (SHOWN[roles[me]] ?? []).includes(roles[seat]));
  const piles = new Map(
    ["me", true, false].map((group) => [
      group,
      random.shuffle(seats.filter((seat) => groupOf(seat) === group).map((seat) => roles[seat])),
    ]),
  );
  const deck = seats.map((seat) => piles.get(groupOf(seat)).pop());
  return {
    setup: dealt(options, seed, deck, firstLeader),
    answer({ seat, kind, form }, _, { own }) {
      if (kind === "quest_card") return own.float() < 0.7 ? { card: "success" } : sampleAnswer(form, own);
      if (kind === "assassinate" && seat !== me && form.fields.target.options.includes("wait"))
        return { target: "wait" };
    },
    reveals: ({ kind, data }, twin) =>
      kind === "quest" ? twin?.kind === kind && data.fails !== twin.data.fails : kind === "shot" || kind === "end",
  };
}
