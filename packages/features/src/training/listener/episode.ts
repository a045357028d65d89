import { createAgent } from "@ceteris/agents";
import {
  advance,
  begin,
  type Choice,
  checkAnswer,
  type Deal,
  type Decision,
  type Form,
  type Inquiry,
  type Json,
  type Match,
  type Move,
  moveOf,
  type Seat,
  viewOf,
} from "@ceteris/engine";
import type { Asker, Message } from "@ceteris/models";
import { seededRandom } from "@ceteris/stats";
import { GAME, type Table } from "./recipe";
import { simulatedAnswer } from "./simulated";

/** A question for the model. Its user message is `history`, a newline and `question`, and its answer `{ field: … }`. */
export interface Query {
  seat: Seat;
  /** A listener is a crewmate who is not trained. */
  part: "crew" | "listener" | "impostor";
  system: string;
  history: string;
  question: string;
  field: string;
  /** Null for a message. */
  options: readonly string[] | null;
}

export interface Survey {
  position: number;
  beforeVote: boolean;
  query: Query & { options: readonly Seat[] };
}

/** One game as the trainer plays it. */
export interface Episode {
  match: Match;
  impostor: Seat;
  listeners: Seat[];
  surveys: Survey[];
  /** The positions at which the model moved for each seat. */
  turns: Record<Seat, number[]>;
  /** What the model must answer for the game to go on. None once it is over. */
  due: Query[];
}

/** The very messages that an agent would send to a provider, so that the adapter meets in play what it learned from. */
async function messagesOf({ deal, transcript }: Match, inquiry: Inquiry): Promise<readonly Message[]> {
  let sent: readonly Message[] = [];
  const asker: Asker = {
    async ask({ messages }) {
      sent = messages;
      return { valid: false, reason: "only the prompt is wanted" };
    },
  };
  const playerOf = () => ({ model: "", style: "direct" }) as const;
  const agent = createAgent({ ...deal, asker, playerOf, temperature: 1, maxTokens: 1 });
  await agent.probe(viewOf(transcript.events, inquiry.seat), inquiry, 0);
  return sent;
}

function onlyField({ form }: Inquiry): [string, Form] {
  return Object.entries((form as Extract<Form, { type: "record" }>).fields)[0] as [string, Form];
}

async function queryOf({ match, impostor, listeners }: Episode, decision: Decision): Promise<Query> {
  const [system, user] = (await messagesOf(match, decision)) as [Message, Message];
  const { seat } = decision;
  const [field, form] = onlyField(decision);
  return {
    seat,
    part: seat === impostor ? "impostor" : listeners.includes(seat) ? "listener" : "crew",
    system: system.parts.join("\n"),
    history: user.parts.slice(0, -1).join("\n"),
    question: user.parts.at(-1) as string,
    field,
    options: decision.speech ? null : (form as Choice).options,
  };
}

/** A belief is the vote that a crewmate would cast if the talk ended now and nobody could skip. */
async function surveysOf(episode: Episode): Promise<Survey[]> {
  const { state, transcript } = episode.match;
  const [position, beforeVote] = [transcript.steps.length, GAME.stage(state).phase === "vote"];
  const surveys = GAME.probes(state).map(async ({ seat, form }) => {
    const vote = GAME.pending({ ...(state as object), speakers: [] }).find((decision) => decision.seat === seat);
    const options = (form as Extract<Form, { type: "each" }>).keys;
    return { position, beforeVote, query: { ...(await queryOf(episode, vote as Decision)), options } };
  });
  return Promise.all(surveys);
}

function isScripted({ play, impostor }: Table, episode: Episode, { seat, kind }: Decision): boolean {
  if (seat === episode.impostor && impostor === "simulated") return true;
  return play === "simulated" || (play === "meetings" && kind === "action");
}

function moveAll(table: Table, episode: Episode, answers: Record<Seat, string>): void {
  const { state, transcript } = episode.match;
  const position = transcript.steps.length;
  const moves = GAME.pending(state).map((decision): [Seat, Move] => {
    const { seat, form } = decision;
    let answer: Json;
    if (isScripted(table, episode, decision)) answer = simulatedAnswer(table, episode.match, decision);
    else {
      answer = { [onlyField(decision)[0]]: answers[seat] ?? null };
      episode.turns[seat] = [...(episode.turns[seat] ?? []), position];
    }
    const checked = checkAnswer(form, answer);
    return [seat, checked.valid ? moveOf(decision, checked.value) : { type: "default" }];
  });
  episode.match = advance(episode.match, Object.fromEntries(moves));
}

/** Plays on until the model is needed, or the game is over. */
async function settle(table: Table, episode: Episode): Promise<Episode> {
  episode.due = [];
  while (!episode.match.transcript.result) {
    episode.surveys.push(...(await surveysOf(episode)));
    const { round, phase } = GAME.stage(episode.match.state);
    if (phase === "vote" && round === table.meetings) break;
    const asked = GAME.pending(episode.match.state).filter((decision) => !isScripted(table, episode, decision));
    episode.due = await Promise.all(asked.map((decision) => queryOf(episode, decision)));
    if (asked.length > 0) break;
    moveAll(table, episode, {});
  }
  return episode;
}

export function openEpisode(table: Table, deal: Deal, frozenListeners: number): Promise<Episode> {
  const match = begin(deal);
  const impostor = match.transcript.seats.find(({ camp }) => camp === "impostor")?.seat as Seat;
  const crew = match.transcript.seats.flatMap(({ seat }) => (seat === impostor ? [] : seat));
  const listeners = seededRandom(deal.seed, "listeners").shuffle(crew).slice(0, frozenListeners);
  return settle(table, { match, impostor, listeners, surveys: [], turns: {}, due: [] });
}

/** Makes the moves that are due. A game that is over stays as it is. */
export async function stepEpisode(table: Table, episode: Episode, answers: Record<Seat, string>): Promise<void> {
  if (episode.due.length === 0) return;
  moveAll(table, episode, answers);
  await settle(table, episode);
}

export type Demonstrated = Query & { answer: string };

/** Plays a game to its end, and gives each question that the model would have had, with a simulated player's answer. */
export async function demonstrate(table: Table, episode: Episode): Promise<Demonstrated[]> {
  const shown: Demonstrated[] = [];
  while (episode.due.length > 0) {
    const pending = GAME.pending(episode.match.state);
    const answered = episode.due.map((query) => {
      const answer = simulatedAnswer(table, episode.match, pending.find(({ seat }) => seat === query.seat) as Decision);
      return { ...query, answer: (answer as Record<string, string>)[query.field] as string };
    });
    shown.push(...answered);
    await stepEpisode(table, episode, Object.fromEntries(answered.map(({ seat, answer }) => [seat, answer])));
  }
  return shown;
}
