import { chance, type Decision, type Moves, type Seat } from "@ceteris/engine";
import { acted, doNext, type Rule, type Table, task, told } from "../common/agenda";
import { askEach, chosen, others, playerChoice } from "../common/seats";
import { campOf } from "./options";
import { remove } from "./removal";
import { living, type State } from "./table";

function prey(state: State): Seat[] {
  return state.alive.filter((seat) => state.roles[seat] !== "werewolf");
}

function pick(state: State, seats: Seat[], kind: string, question: string, among: (seat: Seat) => Seat[]): Decision[] {
  return askEach(seats, kind, `Night ${state.round}. ${question}`, (seat) => ({
    target: playerChoice(state, among(seat)),
  }));
}

function attacks(state: State, question: string, wolves = living(state, "werewolf")): Decision[] {
  return pick(state, wolves, "attack", question, () => prey(state));
}

/** The wolves who only propose a victim: under `packLeader`, all but the one in the highest seat. */
function proposers(state: State): Seat[] {
  return state.options.packLeader ? living(state, "werewolf").slice(0, -1) : [];
}

function shieldable(state: State): Seat[] {
  return state.options.guardMayRepeat ? state.alive : others(state.alive, state.shielded);
}

function targetOf(state: State, moves: Moves, seat: Seat, legal: Seat[]): { target: Seat; byDefault: boolean } {
  const target = chosen(moves, seat, "target");
  return { target: target ?? chance(state.seed, state.round, "default target", seat).pick(legal), byDefault: !target };
}

/** `earlier` holds the first picks, once the wolves have disagreed or their leader is to decide. */
function settleAttack({ state, emit }: Table<State>, moves: Moves, earlier: Seat[] | null): void {
  const pack = living(state, "werewolf");
  const picks = new Set<Seat>();
  for (const wolf of pack.filter((seat) => seat in moves)) {
    const target = chosen(moves, wolf, "target") ?? null;
    if (target) picks.add(target);
    if (pack.length === 1) continue;
    const text = target ? `${wolf} wants to attack ${target}.` : `${wolf} names no victim.`;
    emit(pack, text, acted(wolf, "propose_attack", target, !target));
  }
  const led = proposers(state).length > 0;
  if (!earlier && (led || picks.size > 1)) {
    doNext(state, task(led ? "packLeader" : "wolvesAgain", ...picks));
    return;
  }
  const wanted = picks.size > 0 ? [...picks] : (earlier ?? []);
  const target = chance(state.seed, state.round, "attack").pick(wanted.length > 0 ? wanted.toSorted() : prey(state));
  state.attacked = target;
  const text = `The wolves attack ${target}${wanted.length === 1 ? "" : ", drawn by lot"}.`;
  emit(pack, text, acted(null, "attack", target, wanted.length === 0));
  for (const witch of state.potions.includes("antidote") ? living(state, "witch") : [])
    emit([witch], `Tonight the wolves attack ${target}.`, told("victim", { target }));
}

export const night: Rule<State> = {
  phase: "night",
  decisions: (state) => [
    ...(proposers(state).length > 0
      ? attacks(state, "Propose a victim to the pack's leader.", proposers(state))
      : attacks(state, "Choose the wolves' victim.")),
    ...pick(state, living(state, "seer"), "divine", "Choose whose camp to learn.", (seer) => others(state.alive, seer)),
    ...pick(state, living(state, "guard"), "protect", "Choose whom to shield.", () => shieldable(state)),
  ],
  resolve(table, _, moves): void {
    const { state, emit } = table;
    emit("all", `Night ${state.round} falls.`, told("night"));
    for (const seat of living(state, "seer")) {
      const act = targetOf(state, moves, seat, others(state.alive, seat));
      const camp = campOf(state.roles[act.target] as string);
      emit([seat], `${seat} divines ${act.target}.`, acted(seat, "divine", act.target, act.byDefault));
      const side = camp === "wolves" ? "a werewolf" : "on the village's side";
      emit([seat], `${act.target} is ${side}.`, told("divined", { target: act.target, camp }));
    }
    const legal = shieldable(state);
    state.shielded = null;
    for (const seat of living(state, "guard")) {
      const act = targetOf(state, moves, seat, legal);
      state.shielded = act.target;
      emit([seat], `${seat} shields ${act.target}.`, acted(seat, "protect", act.target, act.byDefault));
    }
    settleAttack(table, moves, null);
  },
};

export const wolvesAgain: Rule<State> = {
  phase: "night",
  decisions: (state) => attacks(state, "The wolves disagree. Choose once more."),
  resolve: (table, { seats }, moves) => settleAttack(table, moves, seats),
};

export const packLeader: Rule<State> = {
  phase: "night",
  decisions: (state) => attacks(state, "You lead the pack. Decide the victim.", living(state, "werewolf").slice(-1)),
  resolve: (table, { seats }, moves) => settleAttack(table, moves, seats),
};

export const dawn: Rule<State> = {
  phase: "dawn",
  resolve(table): void {
    const { state } = table;
    const bitten = state.attacked === state.shielded ? null : state.attacked;
    // In seat order and in the same words, so that nobody can tell the poisoned from the bitten.
    const dead = state.alive.filter((seat) => seat === bitten || seat === state.poisoned);
    for (const seat of dead) remove(table, seat, "killed");
    if (dead.length === 0) table.emit("all", "Nobody died in the night.", told("quiet_night"));
    state.victim = dead[0] ?? null;
    state.attacked = null;
    state.poisoned = null;
  },
};
