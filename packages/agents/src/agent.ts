import {
  type Decision,
  type Game,
  type Inquiry,
  type Json,
  type Match,
  type Move,
  moveOf,
  type Poll,
  type Predicate,
  type Reasoning,
  record,
  type Seat,
  type View,
  wordFields,
} from "@ceteris/engine";
import type { Asker, Checked, Question } from "@ceteris/models";
import type { Random } from "@ceteris/stats";
import { type Framing, framedPoll, withPrompt } from "./framing";
import { type Polled, type ReadMethod, readPoll, samplePoll } from "./poll";
import { realizeQuestion, seatPrompt, systemParts } from "./prompt";
import { type CallOptions, formQuestion } from "./question";
import { askForReply } from "./reply";
import { type NoteStep, REWORD, STAGES, type Style, thoughtQuestion, withNotes } from "./styles";

export interface Player {
  model: string;
  style: Style;
  /** A judge is asked at temperature 0, so that its scores vary only with the play. */
  isJudge?: true;
  framing?: Framing;
}

export interface AgentSettings {
  game: Game;
  options: unknown;
  asker: Asker;
  /** Also asked for `JUDGE`, in a game that has one. */
  playerOf(seat: Seat): Player;
  temperature: number;
  maxTokens: number;
  /** `sample` by default. */
  read?: ReadMethod;
}

/** Plays any seat from its view alone. `step` names the place of its calls, and never enters a prompt. */
export interface Agent {
  move(view: View, decision: Decision, step: number): Promise<Move>;
  /** Null when no valid answer came. */
  probe(view: View, inquiry: Inquiry, step: number): Promise<Json | null>;
  /** `order` shuffles lettered choices. */
  poll(poll: Poll, step: number, order: () => Random): Promise<Polled>;
  /** Changes a move before the others see it, where seats speak through refiners. */
  deliver?(match: Match, seat: Seat, move: Move): Promise<Move>;
}

/** What the calls of one move share. */
interface Turn {
  view: View;
  decision: Decision;
  step: number;
  notes: Reasoning;
}

const NOTE = record({ note: { type: "text" } });
const SIMULATED_NOTE = { note: "[Placeholder: a simulated player does not reason in words]" };

export function createAgent({ game, options, asker, playerOf, temperature, maxTokens, read }: AgentSettings): Agent {
  const sharedFields = game.sharedFields?.(options);
  let system: string[] | undefined;

  function callAt(step: number, seat: Seat, path: string): CallOptions {
    const { model, isJudge } = playerOf(seat);
    return { place: { step, seat, path }, model, temperature: isJudge ? 0 : temperature, maxTokens };
  }

  function ask<T>(
    view: View,
    { kind, question, form }: Omit<Inquiry, "seat">,
    step: number,
    path: string,
    simulate: Question<T>["simulate"],
  ): Promise<Checked<T>> {
    const { framing } = playerOf(view.seat);
    const naming = framing?.naming;
    const messages = (): Question<T>["messages"] => {
      system ??= systemParts(game, options);
      return withPrompt(seatPrompt(system, view, question, form, naming?.show), framing);
    };
    return asker.ask(
      formQuestion<T>(form, { messages, kind, simulate, naming, ...callAt(step, view.seat, path) }, sharedFields),
    );
  }

  function answer(view: View, inquiry: Inquiry, step: number, path: string): Promise<Checked<Json>> {
    return ask(view, inquiry, step, path, (random, simulatedBias) =>
      game.simulated.answer(options, view, inquiry, random, simulatedBias),
    );
  }

  /** With no valid note, the move is made without it. */
  async function think({ view, decision, step, notes }: Turn, thought: NoteStep): Promise<void> {
    const question = withNotes(thoughtQuestion(decision.question, thought), notes);
    const inquiry = { kind: "note", question, form: NOTE };
    const noted = await ask<{ note: string }>(view, inquiry, step, `note/${thought.name}`, () => SIMULATED_NOTE);
    if (noted.valid) notes[thought.name] = noted.value.note;
  }

  function askForWords(
    { view, step, notes }: Turn,
    question: string,
    count: number,
    path: string,
    simulate: (...given: Parameters<Question<unknown>["simulate"]>) => (string | undefined)[],
  ): Promise<Checked<Record<string, string>>> {
    const form = record(wordFields(count));
    return ask(view, { kind: "words", question: withNotes(question, notes), form }, step, path, (...given) =>
      Object.fromEntries(simulate(...given).map((words, index) => [`u${index + 1}`, words])),
    );
  }

  async function realize(turn: Turn, predicates: Predicate[]): Promise<string[] | null> {
    const { view } = turn;
    const question = realizeQuestion(predicates.flatMap((predicate) => game.actOf?.(predicate, view) ?? []));
    const words = await askForWords(turn, question, predicates.length, "words", (random) =>
      predicates.map((predicate) => game.simulated.realize?.(options, view, predicate, random)),
    );
    return words.valid ? Object.values(words.value) : null;
  }

  /** The words after the style's last stages. With no valid answer, the draft is used. */
  async function revise(turn: Turn, draft: string[]): Promise<string[]> {
    const { review, phrases } = STAGES[playerOf(turn.view.seat).style];
    if (!review && !(phrases && turn.decision.speech?.free)) return draft;
    turn.notes.draft = draft.map((words, index) => `u${index + 1}: ${words}`).join(" ");
    if (review) await think(turn, review);
    const question = `${turn.decision.question} ${REWORD}`;
    const words = await askForWords(turn, question, draft.length, "final words", () => draft);
    return words.valid ? Object.values(words.value) : draft;
  }

  async function choose(turn: Turn): Promise<Move> {
    const { view, decision, step, notes } = turn;
    const hasPredicates = decision.speech && !decision.speech.free;
    const inquiry = { ...decision, question: withNotes(decision.question, notes) };
    const answered = await answer(view, inquiry, step, hasPredicates ? "predicates" : decision.kind);
    if (!answered.valid) return { type: "default" };
    if (!decision.speech) return moveOf(decision, answered.value);
    if (!hasPredicates) {
      const fields = answered.value as { message: string };
      const [message = ""] = fields.message ? await revise(turn, [fields.message]) : [];
      return moveOf(decision, { ...fields, message });
    }
    const predicates = (answered.value as { utterances: Predicate[] }).utterances;
    const draft = await realize(turn, predicates);
    if (!draft) return { type: "default" };
    const utterances = (await revise(turn, draft)).map((natural, index) => ({
      predicate: predicates[index] ?? null,
      natural,
      delivered: natural,
    }));
    return { type: "speech", utterances };
  }

  return {
    async move(view, decision, step): Promise<Move> {
      if (decision.given) return decision.given;
      if (decision.reply)
        return askForReply(asker, decision.reply, callAt(step, view.seat, "reply"), playerOf(view.seat).framing);
      const turn: Turn = { view, decision, step, notes: {} };
      for (const thought of STAGES[playerOf(view.seat).style].before) await think(turn, thought);
      const move = await choose(turn);
      return move.type === "default" || Object.keys(turn.notes).length === 0
        ? move
        : { ...move, reasoning: turn.notes };
    },
    async probe(view, inquiry, step): Promise<Json | null> {
      const answered = await answer(view, inquiry, step, `probe/${inquiry.kind}`);
      return answered.valid ? answered.value : null;
    },
    poll(poll, step, order): Promise<Polled> {
      const call = callAt(step, poll.seat, `poll/${poll.measure}`);
      const framed = framedPoll(poll, playerOf(poll.seat).framing);
      return read === "logprobs" ? readPoll(asker, framed, call, order) : samplePoll(asker, framed, call);
    },
  };
}
