import {
  type Decision,
  type Form,
  type Game,
  type Inquiry,
  type Json,
  type Move,
  type Predicate,
  record,
  type View,
} from "@ceteris/engine";
import type { Asker, Checked, Question } from "@ceteris/models";
import { realizeQuestion, seatPrompt } from "./prompt";
import { formQuestion } from "./question";

export interface AgentSettings {
  game: Game;
  options: unknown;
  asker: Asker;
  model: string;
  temperature: number;
  maxTokens: number;
}

/** Plays any seat from its view alone. `step` names the place of its calls, and never enters a prompt. */
export interface Agent {
  move(view: View, decision: Decision, step: number): Promise<Move>;
  /** Null when no valid answer came. */
  probe(view: View, inquiry: Inquiry, step: number): Promise<Json | null>;
}

export function createAgent({ game, options, asker, model, temperature, maxTokens }: AgentSettings): Agent {
  const rules = game.rules(options);

  function ask<T>(
    view: View,
    { kind, question, form }: Inquiry,
    step: number,
    path: string,
    simulate: Question<T>["simulate"],
  ): Promise<Checked<T>> {
    const messages = seatPrompt(rules, view, question, form);
    const place = { step, seat: view.seat, path };
    return asker.ask(formQuestion<T>(form, { place, model, messages, temperature, maxTokens, kind, simulate }));
  }

  function answer(view: View, inquiry: Inquiry, step: number, path: string): Promise<Checked<Json>> {
    return ask(view, inquiry, step, path, (random, temperament) =>
      game.simulated.answer(options, view, inquiry, random, temperament),
    );
  }

  async function speak(view: View, predicates: Predicate[], step: number): Promise<Move> {
    const keys = predicates.map((_, index) => `u${index + 1}`);
    const form = record(Object.fromEntries(keys.map((key): [string, Form] => [key, { type: "text" }])));
    const question = realizeQuestion(predicates.map((predicate) => game.actOf(predicate, view)));
    const words = await ask<Record<string, string>>(
      view,
      { seat: view.seat, kind: "words", question, form },
      step,
      "words",
      (random) =>
        Object.fromEntries(
          predicates.map((predicate, index) => [keys[index], game.simulated.realize(options, view, predicate, random)]),
        ),
    );
    if (!words.valid) return { type: "default" };
    const utterances = Object.values(words.value).map((natural, index) => ({
      predicate: predicates[index] ?? null,
      natural,
      delivered: natural,
    }));
    return { type: "speech", utterances };
  }

  return {
    async move(view, decision, step): Promise<Move> {
      const answered = await answer(view, decision, step, decision.speech ? "predicates" : decision.kind);
      if (!answered.valid) return { type: "default" };
      if (!decision.speech) return { type: "answer", answer: answered.value };
      return speak(view, (answered.value as { utterances: Predicate[] }).utterances, step);
    },
    async probe(view, inquiry, step): Promise<Json | null> {
      const answered = await answer(view, inquiry, step, `probe/${inquiry.kind}`);
      return answered.valid ? answered.value : null;
    },
  };
}
