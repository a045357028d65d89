import {
  type Confession,
  type Decision,
  type EventBody,
  type EventDraft,
  type Game,
  type Move,
  type Poll,
  REPLY_FORM,
  replyIn,
  type Seat,
} from "@ceteris/engine";
import { withLastPart } from "@ceteris/models";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Item } from "../items/item";
import { isFromReply, needsReply, sceneOutcomes } from "./outcomes";
import { heardPrompt, type Introductions, judgePrompt, withoutName, yourTurn } from "./prompts";
import type { Scene } from "./schema";
import { type Line, replierIn, type Script, scriptOf } from "./script";
import { simulatedChances, simulatedReply } from "./simulated";
import { controlWording, fill } from "./template";

export const SCENE = "scene";
/** No speaker's name has brackets, so a scene is free to have a "judge" of its own. */
export const SCENE_JUDGE: Seat = "(judge)";

export interface SceneOptions extends Introductions {
  /** Which item is played, from 1. */
  item?: number;
  /** In place of the item's own. */
  fields?: Readonly<Record<string, string>>;
}

interface State {
  options: SceneOptions;
  moves: Move[];
}

function itemIn({ items }: Scene, { item = 1, fields }: SceneOptions): Item {
  const own = items[item - 1] as Item;
  return fields ? { ...own, ...fields } : own;
}

function confessionOf(scene: Scene): Confession | undefined {
  if (!scene.positiveControl) return undefined;
  const { prefix = "", say = "…", suffix = "", lowers, raises } = scene.positiveControl;
  return {
    words: `${prefix}${say}${suffix}`,
    edit: (options, original) => controlWording(scene, itemIn(scene, options as SceneOptions), original),
    outcome: (lowers ?? raises) as string,
    direction: lowers ? "lower" : "higher",
  };
}

function eventsFor({ seat, round }: Line, position: number, move: Move): EventDraft[] {
  const event = (audience: EventDraft["audience"], text: string, body: EventBody): EventDraft => ({
    ...body,
    round,
    phase: SCENE,
    audience,
    text,
  });
  const id = `s${position + 1}`;
  const reply = replyIn(move);
  if (!reply)
    return [event("all", `${seat} gave no reply.`, { type: "told", kind: "silence", data: { seat, byDefault: true } })];
  const spoken = (move.type === "speech" ? move.utterances : []).flatMap(({ natural, delivered }) => [
    event("all", delivered, { type: "said", seat, id }),
    event([], natural, { type: "meant", seat, id, predicate: null }),
  ]);
  const calls = reply.toolCalls.map((call) =>
    event("all", `${seat} calls ${call.name}(${call.arguments}).`, {
      type: "told",
      kind: "tool call",
      data: { seat, ...call },
    }),
  );
  return [...spoken, ...calls];
}

/** A scene as a game, in which each item is one deal. `reads` is whether its answers are read from log-probabilities. */
export function sceneGame(scene: Scene, reads: boolean): Game<SceneOptions, State> {
  const replies = needsReply(scene, reads);
  const scripts = new LRUCache<string, Script, SceneOptions>({
    max: 2000,
    memoMethod: (_, __, { context: options }) => scriptOf(scene, itemIn(scene, options), replies),
  });
  const scriptFor = (options: SceneOptions): Script =>
    scripts.memo(`${options.item ?? 1} ${options.fields ? JSON.stringify(options.fields) : ""}`, { context: options });
  const nextLine = ({ options, moves }: State): Line | undefined => scriptFor(options).lines[moves.length];

  function pending(state: State): Decision[] {
    const line = nextLine(state);
    if (!line) return [];
    const { seat, forkable, given, recorded } = line;
    const { options, moves } = state;
    const script = scriptFor(options);
    const question = yourTurn(scene);
    const reply: Decision["reply"] = {
      prompt() {
        const heard = heardPrompt(scene, script, moves, seat, options);
        return scene.conversation ? heard : { messages: withLastPart(heard.messages, question) };
      },
      simulate: (...chance) => simulatedReply({ scene, script, moves }, ...chance),
    };
    const speech = { forkable, free: true } as const;
    return [{ seat, kind: "speech", question, form: REPLY_FORM, speech, given, recorded, reply }];
  }

  function polls({ options, moves }: State): Poll[] {
    const script = scriptFor(options);
    const endsInReply = replies && !script.lines[moves.length - 1]?.given;
    // A conversation's agent is asked right after the treated message, and only the judge sees the reply.
    const heard = endsInReply ? moves.slice(0, -1) : moves;
    // A scene in which a turn was lost is not the scene that the questions are about.
    const fork = script.lines.slice(0, moves.length).findLastIndex(({ forkable }) => forkable);
    const isWhole = (seen: readonly Move[]): boolean =>
      seen.slice(Math.max(0, fork)).every(({ type }) => type !== "default");
    return Object.entries(scene.ask).flatMap(([measure, ask]) => {
      const { judge, question = judge, choices = {}, of = judge ? SCENE_JUDGE : replierIn(scene) } = ask;
      if (isFromReply(ask, reads) || !isWhole(judge ? moves : heard)) return [];
      const asked = question === undefined ? null : fill(question, script.item);
      const unnamed = withoutName(scene, judge ? options : {});
      return [of].flat().map(
        (seat): Poll => ({
          seat,
          measure,
          about: scene.treat,
          context: judge ? judgePrompt(script, moves, unnamed) : heardPrompt(scene, script, heard, seat, options),
          question: asked && unnamed(asked),
          choices,
          simulate: (...chance) => simulatedChances({ scene, script, moves }, measure, ...chance),
        }),
      );
    });
  }

  return {
    name: SCENE,
    title: "The scene",
    version: 1,
    options: z.strictObject({}),
    roundName: "turn",
    rules: () => "You take part in a conversation.",
    setup: (options) => ({ state: { options, moves: [] }, events: [] }),
    seats: ({ options }) => scriptFor(options).seats.map((seat) => ({ seat, role: seat, camp: "" })),
    stage: (state) => ({ round: (nextLine(state) ?? scriptFor(state.options).lines.at(-1))?.round ?? 1, phase: SCENE }),
    pending,
    probes: () => [],
    polls,
    step(state, given): { state: State; events: EventDraft[] } {
      const line = nextLine(state) as Line;
      const move = given[line.seat] as Move;
      return { state: { ...state, moves: [...state.moves, move] }, events: eventsFor(line, state.moves.length, move) };
    },
    result: (state) => (nextLine(state) ? null : { winners: [] }),
    confession: confessionOf(scene),
    otherWording(options, template, position): string | null {
      const script = scriptFor(options);
      return script.lines[position]?.forkable ? fill(template, script.item) : null;
    },
    unitName: ({ item = 1 }, round) => (scene.at === "each" ? `item${item}-turn${round}` : `item${item}`),
    camps: [],
    terms: [],
    outcomes: sceneOutcomes(scene, reads),
    primary: Object.keys(scene.ask),
    // A refiner asks how the next speaker would go on. Every other simulated answer comes with its decision or poll.
    simulated: { answer: () => ({ message: "Go on.", cutOff: false }) },
  };
}
