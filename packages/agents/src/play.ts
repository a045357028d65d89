import {
  advance,
  chance,
  type Decision,
  type Inquiry,
  type Match,
  type Move,
  type Poll,
  type ProbeAnswer,
  pollAnswer,
  probeAnswer,
  type View,
  viewOf,
  withProbes,
} from "@ceteris/engine";
import type { Agent } from "./agent";

/** Where a move comes from: an agent, or a record and then an arm. */
export type MoveSource = (
  view: View,
  decision: Decision,
  at: { position: number; phase: string; match: Match },
) => Promise<Move>;

/** Puts private questions to the seats as the match now stands. No answer enters a history. */
export function askProbes(
  { deal, state, transcript }: Match,
  agent: Agent,
  inquiries: readonly Inquiry[],
): Promise<ProbeAnswer[]> {
  const position = transcript.steps.length;
  const { round } = deal.game.stage(state);
  return allOrFail(
    inquiries.map(async (inquiry) =>
      probeAnswer(
        inquiry,
        position,
        round,
        await agent.probe(viewOf(transcript.events, inquiry.seat), inquiry, position),
      ),
    ),
  );
}

/** The same for polls. Their choices are ordered by the deal and the round, so alike in every replay of a unit. */
export function askPolls(
  { deal, transcript }: Match,
  agent: Agent,
  polls: readonly Poll[],
  round: number,
): Promise<ProbeAnswer[]> {
  const position = transcript.steps.length;
  return allOrFail(
    polls.map(async (poll) => {
      const polled = await agent.poll(poll, position, () => chance(deal.seed, round, `order of ${poll.measure}`));
      return pollAnswer(poll, position, round, polled);
    }),
  );
}

/** Makes the moves now due, after `probes`. */
export async function playStep(match: Match, mover: MoveSource, probes: readonly ProbeAnswer[]): Promise<Match> {
  const { game } = match.deal;
  const { events, steps } = match.transcript;
  const at = { position: steps.length, phase: game.stage(match.state).phase, match };
  const moves = game
    .pending(match.state)
    .map(async (decision) => [decision.seat, await mover(viewOf(events, decision.seat), decision, at)] as const);
  return advance(match, Object.fromEntries(await allOrFail(moves)), probes);
}

/** Plays until `round` has closed or the game is over. */
export async function playThrough(
  start: Match,
  round: number,
  agent: Agent,
  mover: MoveSource = async (view, decision, { position, match }) => {
    const move = decision.recorded ?? (await agent.move(view, decision, position));
    return agent.deliver?.(match, view.seat, move) ?? move;
  },
  onStep?: (match: Match) => void,
): Promise<Match> {
  const { game } = start.deal;
  const probe = (match: Match): Promise<ProbeAnswer[]> => askProbes(match, agent, game.probes(match.state));
  let match = start;
  // Not at once: a provider can serve the new part of a seat's prompt from its cache only after one call has read it.
  while (!match.transcript.result && game.stage(match.state).round <= round) {
    match = await playStep(match, mover, await probe(match));
    onStep?.(match);
  }
  const { result, probes, steps } = match.transcript;
  return result && probes.at(-1)?.position !== steps.length ? withProbes(match, await probe(match)) : match;
}

/** Like `Promise.all`, but after a failure it still waits for the rest: they are paid calls that must be stored. */
export async function allOrFail<T>(work: readonly T[]): Promise<Awaited<T>[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
