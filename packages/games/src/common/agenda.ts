import type { Decision, EventBody, EventDraft, Game, Json, Moves, Seat } from "@ceteris/engine";

/** One item of a game's agenda. `seats` are those whom it is about: a speaker, the candidates, the tied. */
export interface Task<Type extends string = string> {
  type: Type;
  seats: Seat[];
}

/** The part of a state that says what comes next. The game is over once the agenda is empty. */
export interface Agenda<Type extends string = string> {
  round: number;
  agenda: Task<Type>[];
}

export type Emit = (audience: EventDraft["audience"], text: string, body: EventBody) => void;

/** A step in the making: a copy of the state, and a way to say what happened. */
export interface Table<State> {
  /** A shallow copy: replace its fields, and never change what is in them. */
  state: State;
  emit: Emit;
}

export interface Rule<State> {
  phase: string;
  /** With none, the task resolves by itself. */
  decisions?(state: State, task: Task): Decision[];
  resolve(table: Table<State>, task: Task, moves: Moves): void;
}

export function task<Type extends string>(type: Type, ...seats: Seat[]): Task<Type> {
  return { type, seats };
}

export function doNext<Type extends string>(state: Agenda<Type>, ...tasks: Task<NoInfer<Type>>[]): void {
  state.agenda = [...tasks, ...state.agenda];
}

export function told(kind: string, data: Record<string, Json> = {}): EventBody {
  return { type: "told", kind, data };
}

export function acted(seat: Seat | null, action: string, target: Seat | null, byDefault: boolean): EventBody {
  return { type: "acted", seat, action, target, byDefault };
}

export function removed(seat: Seat, cause: string, role: string | null): EventBody {
  return { type: "removed", seat, cause, role };
}

/** An event that comes before any play. */
export function atDeal(audience: EventDraft["audience"], text: string, body: EventBody): EventDraft {
  return Object.assign({}, body, { round: 0, phase: "deal", audience, text });
}

/** A game's mechanics, from a rule for each type of task. */
export function followAgenda<Type extends string, State extends Agenda<Type>>(
  rules: Record<Type, Rule<State>>,
): Pick<Game<unknown, State>, "stage" | "pending" | "step"> {
  /** A step finds what is due next, and that is then asked for again to make the moves and to check them. */
  const found = new WeakMap<State, Decision[]>();

  function pending(state: State): Decision[] {
    const [due] = state.agenda;
    return found.get(state) ?? (due && rules[due.type].decisions?.(state, due)) ?? [];
  }

  function step(before: State, moves: Moves): { state: State; events: EventDraft[] } {
    const state = { ...before };
    const events: EventDraft[] = [];
    const resolveNext = (given: Moves): void => {
      const [due, ...later] = state.agenda as [Task<Type>, ...Task<Type>[]];
      const { phase, resolve } = rules[due.type];
      const emit: Emit = (audience, text, body) =>
        void events.push(Object.assign({}, body, { round: state.round, phase, audience, text }));
      state.agenda = later;
      resolve({ state, emit }, due, given);
    };
    resolveNext(moves);
    let due = pending(state);
    for (; state.agenda.length > 0 && due.length === 0; due = pending(state)) resolveNext({});
    found.set(state, due);
    return { state, events };
  }

  return {
    stage: ({ round, agenda: [due] }) => ({ round, phase: due ? rules[due.type].phase : "end" }),
    pending,
    step,
  };
}
