import { type Choice, chance, choice, record, type Seat } from "@ceteris/engine";
import { acted, type Rule, type Table, told } from "../common/agenda";
import { groupChoice, groupName, groupsOf, membersOf } from "../common/groups";
import { chosen, others, playerChoice } from "../common/seats";
import { centreOf, type Role, withArticle } from "./options";
import { holders, type State } from "./table";

function look({ state, emit }: Table<State>, seat: Seat, places: string[]): void {
  const cards = Object.fromEntries(places.map((place) => [place, state.cards[place] as Role]));
  const sights = Object.entries(cards).map(([place, role]) => `${place} is ${withArticle(role)}`);
  emit([seat], `${seat} looks, and ${sights.join(" and ")}.`, told("saw", { seat, cards }));
  if (cards[seat]) state.lastSeen = { ...state.lastSeen, [seat]: cards[seat] };
}

function swap({ state, emit }: Table<State>, seat: Seat, places: string[], byDefault = false): void {
  const [a, b] = places as [string, string];
  state.cards = { ...state.cards, [a]: state.cards[b] as Role, [b]: state.cards[a] as Role };
  emit([seat], `${seat} swaps the cards of ${a} and ${b}.`, told("swap", { seat, places, byDefault }));
}

interface Action {
  kind: string;
  question: string;
  targets(state: State, seat: Seat): Choice;
  perform(table: Table<State>, seat: Seat, places: string[]): void;
}

/** The roles with something to choose, in wake order. */
const ACTIONS: Readonly<Partial<Record<Role, Action>>> = {
  werewolf: {
    kind: "peek",
    question: "As the lone werewolf, you may look at one centre card.",
    targets: ({ options }) => choice("card", [...centreOf(options), "none"]),
    perform: look,
  },
  seer: {
    kind: "look",
    question: "As the seer, you may look at one player's card, or at two centre cards.",
    targets(state, seat): Choice {
      const centre = centreOf(state.options);
      const pairs = centre.flatMap((a, index) => centre.slice(index + 1).map((b) => groupName([a, b])));
      return playerChoice(state, others(state.seats, seat), ...pairs, "none");
    },
    perform: look,
  },
  robber: {
    kind: "rob",
    question: "As the robber, you may swap cards with another player, and see your new card.",
    targets: (state, seat) => playerChoice(state, others(state.seats, seat), "none"),
    perform(table, seat, places): void {
      swap(table, seat, [seat, ...places]);
      look(table, seat, [seat]);
    },
  },
  troublemaker: {
    kind: "swap",
    question: "As the troublemaker, you may swap the cards of two other players, unseen. Give the lower seat first.",
    targets({ options }, seat): Choice {
      const pairs = groupsOf(options.players, 2);
      return groupChoice(
        pairs.filter((pair) => !pair.includes(seat)),
        pairs,
        "none",
      );
    },
    perform: swap,
  },
  drunk: {
    kind: "stumble",
    question: "As the drunk, you must swap your card with a centre card, unseen.",
    targets: ({ options }) => choice("card", centreOf(options)),
    perform: (table, seat, places) => swap(table, seat, [seat, ...places]),
  },
};

function actors(state: State): { seat: Seat; role: Role; action: Action }[] {
  return (Object.entries(ACTIONS) as [Role, Action][]).flatMap(([role, action]) => {
    const [seat, second] = holders(state, state.dealt, role);
    return seat && !second ? { seat, role, action } : [];
  });
}

/** Those who wake only to see who else does. No card has moved yet. */
export const dusk: Rule<State> = {
  phase: "night",
  resolve({ state, emit }): void {
    emit("all", "Night falls.", told("night"));
    for (const [waker, role] of [
      ["werewolf", "werewolf"],
      ["minion", "werewolf"],
      ["mason", "mason"],
    ] as const)
      for (const seat of holders(state, state.dealt, waker)) {
        const seats = others(holders(state, state.dealt, role), seat);
        const found =
          seats.length === 0 ? `no other player is a ${role}` : seats.map((one) => `${one} is a ${role}`).join(" and ");
        emit([seat], `${seat} wakes, and ${found}.`, told("company", { seat, role, seats }));
      }
  },
};

/** No choice depends on what happened earlier in the night, so all are asked at once, and then made in wake order. */
export const night: Rule<State> = {
  phase: "night",
  decisions: (state) =>
    actors(state).map(({ seat, action: { kind, question, targets } }) => ({
      seat,
      kind,
      question,
      form: record({ target: targets(state, seat) }),
    })),
  resolve(table, _, moves): void {
    const { state, emit } = table;
    for (const { seat, role, action } of actors(state)) {
      const answer = chosen(moves, seat, "target");
      if (answer && answer !== "none") action.perform(table, seat, membersOf(answer));
      else if (role === "drunk")
        swap(table, seat, [seat, chance(state.seed, 0, "default target", seat).pick(centreOf(state.options))], true);
      else emit([seat], `${seat} does nothing.`, acted(seat, "none", null, !answer));
    }
    for (const seat of holders(state, state.dealt, "insomniac")) look(table, seat, [seat]);
  },
};
