import { choice, type Seat } from "@ceteris/engine";
import { acted, type Rule } from "../common/agenda";
import { askEach, chosen, others } from "../common/seats";
import { living, type State } from "./table";

export const POTIONS = ["antidote", "poison"];

function uses(potions: readonly string[], targets: readonly Seat[]): string[] {
  return [
    ...potions.flatMap((potion) => (potion === "poison" ? targets.map((seat) => `poison ${seat}`) : potion)),
    "none",
  ];
}

export const witch: Rule<State> = {
  phase: "night",
  decisions(state) {
    const witches = state.potions.length > 0 ? living(state, "witch") : [];
    return askEach(witches, "potion", `Night ${state.round}. Use one potion, or none.`, (seat) => ({
      potion: choice("potion", uses(state.potions, others(state.alive, seat)), uses(POTIONS, state.seats)),
    }));
  },
  resolve({ state, emit }, _, moves): void {
    for (const seat of Object.keys(moves)) {
      const answer = chosen(moves, seat, "potion");
      const [potion, poisoned = null] = (answer ?? "none").split(" ");
      const target = potion === "antidote" ? state.attacked : poisoned;
      const text = target ? `${seat} gives ${target} the ${potion}.` : `${seat} uses no potion.`;
      emit([seat], text, acted(seat, target ? `${potion}` : "no_potion", target, !answer));
      state.potions = state.potions.filter((left) => left !== potion);
      state.poisoned = poisoned;
      if (potion === "antidote") state.attacked = null;
    }
  },
};
