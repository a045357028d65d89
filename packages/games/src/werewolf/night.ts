import { chance, type Decision, type Moves, record, type Seat } from "@ceteris/engine";
import { campOf } from "./options";
import { remove } from "./removal";
import { chosen, doNext, living, others, playerChoice, type Rule, type State, type Table, task, told } from "./table";

function prey(state: State): Seat[] {
  return state.alive.filter((seat) => state.roles[seat] !== "werewolf");
}

function pick(state: State, seat: Seat, kind: string, question: string, targets: Seat[]): Decision {
  return {
    seat,
    kind,
    question: `Night ${state.round}. ${question}`,
    form: record({ target: playerChoice(state, targets) }),
  };
}

function attacks(state: State, question: string): Decision[] {
  return living(state, "werewolf").map((wolf) => pick(state, wolf, "attack", question, prey(state)));
}

function targetOf(state: State, moves: Moves, seat: Seat, legal: Seat[]): { target: Seat; byDefault: boolean } {
  const target = chosen(moves, seat, "target");
  return { target: target ?? chance(state.seed, state.round, "default target", seat).pick(legal), byDefault: !target };
}

/** `earlier` holds the first picks, once the wolves have disagreed. */
function settleAttack({ state, emit }: Table, moves: Moves, earlier: Seat[] | null): void {
  const pack = living(state, "werewolf");
  const picks = new Set<Seat>();
  for (const wolf of pack) {
    const target = chosen(moves, wolf, "target") ?? null;
    if (target) picks.add(target);
    if (pack.length === 1) continue;
    const text = target ? `${wolf} wants to attack ${target}.` : `${wolf} names no victim.`;
    emit(pack, text, { type: "acted", seat: wolf, action: "propose_attack", target, byDefault: !target });
  }
  if (picks.size > 1 && !earlier) {
    doNext(state, task("wolvesAgain", ...picks));
    return;
  }
  const wanted = picks.size > 0 ? [...picks] : (earlier ?? []);
  const target = chance(state.seed, state.round, "attack").pick(wanted.length > 0 ? wanted.toSorted() : prey(state));
  state.attacked = target;
  const text = `The wolves attack ${target}${wanted.length === 1 ? "" : ", drawn by lot"}.`;
  emit(pack, text, { type: "acted", seat: null, action: "attack", target, byDefault: wanted.length === 0 });
}

export const night: Rule = {
  phase: "night",
  decisions: (state) => [
    ...attacks(state, "Choose the wolves' victim."),
    ...living(state, "seer").map((seer) =>
      pick(state, seer, "divine", "Choose whose camp to learn.", others(state.alive, seer)),
    ),
    ...living(state, "guard").map((guard) =>
      pick(state, guard, "protect", "Choose whom to shield.", others(state.alive, state.shielded)),
    ),
  ],
  resolve(table, _, moves): void {
    const { state, emit } = table;
    emit("all", `Night ${state.round} falls.`, told("night"));
    for (const seat of living(state, "seer")) {
      const act = targetOf(state, moves, seat, others(state.alive, seat));
      const camp = campOf(state.roles[act.target] as string);
      emit([seat], `${seat} divines ${act.target}.`, { type: "acted", seat, action: "divine", ...act });
      const side = camp === "wolves" ? "a werewolf" : "on the village's side";
      emit([seat], `${act.target} is ${side}.`, told("divined", { target: act.target, camp }));
    }
    const shieldable = others(state.alive, state.shielded);
    state.shielded = null;
    for (const seat of living(state, "guard")) {
      const act = targetOf(state, moves, seat, shieldable);
      state.shielded = act.target;
      emit([seat], `${seat} shields ${act.target}.`, { type: "acted", seat, action: "protect", ...act });
    }
    settleAttack(table, moves, null);
  },
};

export const wolvesAgain: Rule = {
  phase: "night",
  decisions: (state) => attacks(state, "The wolves disagree. Choose once more."),
  resolve: (table, { seats }, moves) => settleAttack(table, moves, seats),
};

export const dawn: Rule = {
  phase: "dawn",
  decisions: () => [],
  resolve(table): void {
    const { state } = table;
    state.victim = state.attacked === state.shielded ? null : state.attacked;
    state.attacked = null;
    if (state.victim) remove(table, state.victim, "killed");
    else table.emit("all", "Nobody died in the night.", told("quiet_night"));
  },
};
