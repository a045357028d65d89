// What is asked once a replay has been played.
import { type Agent, askPolls, askProbes, listenerPrompt } from "@ceteris/agents";
import { type Beliefs, type Inquiry, type Match, type Poll, type Seat, viewOf, withProbes } from "@ceteris/engine";
import type { Design } from "../design/outcomes";
import type { Unit } from "./units";

/** The inquiries of those whose beliefs count. */
function surveyOf({ deal, state }: Match, speaker: Seat): Inquiry[] {
  const beliefs = deal.game.beliefs as Beliefs<unknown>;
  const hidden = beliefs.hidden(state);
  return beliefs.survey(state).filter(({ seat }) => seat !== speaker && !hidden.includes(seat));
}

/** In place of each listener's survey of the whole table, one yes-or-no question about the speaker. */
function suspicionPolls(match: Match, speaker: Seat): Poll[] {
  const { game, options } = match.deal;
  const { measure, means, suspect } = game.beliefs as Beliefs<unknown>;
  return surveyOf(match, speaker).map((inquiry) => {
    const view = viewOf(match.transcript.events, inquiry.seat);
    return {
      seat: inquiry.seat,
      measure,
      about: speaker,
      ...listenerPrompt(match.deal, view, speaker, suspect(speaker)),
      choices: means === "trust" ? { Yes: 0, No: 100 } : { Yes: 100, No: 0 },
      simulate(random, simulatedBias): number[] {
        const survey = game.simulated.answer(options, view, inquiry, random, simulatedBias);
        const share = ((survey as Record<Seat, Record<string, number>>)[speaker]?.[measure] ?? 50) / 100;
        return means === "trust" ? [1 - share, share] : [share, 1 - share];
      },
    };
  });
}

/** Asks a game's own polls or, in a probe-only replay, what the listeners now make of the speaker. */
export async function close(
  match: Match,
  agent: Agent,
  { speaker, round }: Unit,
  { replay, read }: Design,
): Promise<Match> {
  if (replay === "probe" && !read) {
    const answers = await askProbes(match, agent, surveyOf(match, speaker));
    return withProbes(
      match,
      answers.map((answer) => ({ ...answer, round })),
    );
  }
  const polls = replay === "probe" ? suspicionPolls(match, speaker) : match.deal.game.polls?.(match.state);
  return polls ? withProbes(match, await askPolls(match, agent, polls, round)) : match;
}
