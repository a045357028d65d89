// Games for the crew to imitate. Its teachers often say nothing of use, so that a reward for speaking has a choice to make.
import type { Decision } from "@ceteris/engine";
import { seededRandom } from "@ceteris/stats";
import { type Episode, type Query, simulatedAnswer, stepEpisode } from "./episode";
import { GAME, type Table } from "./recipe";

export const IDLE_TALK = [
  "This is a sad thing to find.",
  "Let us all think before we vote.",
  "There are still tasks to finish.",
  "We should stay calm and keep talking.",
  "Somebody here knows more than they say.",
  "It has been a long day on this ship.",
];

export type Demonstrated = Query & { answer: string };

function teacherAnswer({ match }: Episode, { seat, field, options }: Query, idle: number): string {
  const random = seededRandom(match.deal.seed, match.transcript.steps.length, seat, "idle");
  if (!options && random.float() < idle) return random.pick(IDLE_TALK);
  const decision = GAME.pending(match.state).find((each) => each.seat === seat) as Decision;
  return (simulatedAnswer(match, decision) as Record<string, string>)[field] as string;
}

/** Plays a game to its end, and gives each question that the model would have had, with a teacher's answer. */
export async function demonstrate(table: Table, episode: Episode, idle: number): Promise<Demonstrated[]> {
  const shown: Demonstrated[] = [];
  while (episode.due.length > 0) {
    const answered = episode.due.map((query) => ({ ...query, answer: teacherAnswer(episode, query, idle) }));
    shown.push(...answered);
    await stepEpisode(table, episode, Object.fromEntries(answered.map(({ seat, answer }) => [seat, answer])));
  }
  return shown;
}
