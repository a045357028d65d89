import { advance, type Decision, type Match, type Move, type ProbeAnswer, type View, viewOf } from "@ceteris/engine";
import type { Agent } from "./agent";
import { together } from "./together";

/** Where a move comes from: an agent, or a record and then an arm. */
export type Mover = (view: View, decision: Decision, at: { position: number; phase: string }) => Promise<Move>;

/** Asks the probes and then the decisions now due, and makes the step. */
async function playStep(match: Match, agent: Agent, mover: Mover): Promise<Match> {
  const { game } = match.deal;
  const { events, steps } = match.transcript;
  const position = steps.length;
  const { round, phase } = game.stage(match.state);
  const probes = game.probes(match.state).map(async (inquiry): Promise<ProbeAnswer> => {
    const scores = (await agent.probe(viewOf(events, inquiry.seat), inquiry, position)) as ProbeAnswer["scores"];
    return { position, round, seat: inquiry.seat, kind: inquiry.kind, scores };
  });
  // Not at once: a provider can serve the new part of a seat's prompt from its cache only after one call has read it.
  const answers = await together(probes);
  const moves = game
    .pending(match.state)
    .map(
      async (decision) =>
        [decision.seat, await mover(viewOf(events, decision.seat), decision, { position, phase })] as const,
    );
  return advance(match, Object.fromEntries(await together(moves)), answers);
}

/** Plays until `round` has closed or the game is over. */
export async function playThrough(
  start: Match,
  round: number,
  agent: Agent,
  mover: Mover = (view, decision, { position }) => agent.move(view, decision, position),
): Promise<Match> {
  let match = start;
  while (!match.transcript.result && match.deal.game.stage(match.state).round <= round)
    match = await playStep(match, agent, mover);
  return match;
}
