import { eventsOf, type Seat, viewOf } from "@ceteris/engine";
import { type MessageEffect, type Moment, messageEffects } from "@ceteris/features/trace";
import { claimsHold, toldIn } from "./claims";
import type { Episode } from "./episode";
import type { ListenerRecipe } from "./recipe";

/** For each of an episode's surveys, the chance given to each of its options. */
export type Beliefs = readonly (readonly number[])[];

export type Judged = MessageEffect & { claimsHold: boolean | null };

type Payment = { seat: Seat; position: number; amount: number };

/** Each message, with what it did to the crew's beliefs and whether its speaker saw what it claims. */
export function judgeMessages({ match, impostor, surveys }: Episode, beliefs: Beliefs): Judged[] {
  const { events, steps } = match.transcript;
  // A moment with no survey has no beliefs, so the reward of a message beside it is missing.
  const moments = [...steps, steps.at(-1)].map((step, position): Moment => {
    const suspicions = surveys.flatMap(({ position: at, query }, index) =>
      at === position
        ? [[query.seat, Object.fromEntries(query.options.map((seat, n) => [seat, beliefs[index]?.[n]]))]]
        : [],
    );
    return {
      position,
      round: step?.round ?? 1,
      hidden: [impostor],
      suspicions: Object.fromEntries(suspicions),
      unasked: [],
    };
  });
  return messageEffects(match.transcript, moments).map((effect) => {
    const before = events.filter(({ position }) => position < effect.position);
    return { ...effect, claimsHold: claimsHold(effect.text, viewOf(before, effect.speaker)) };
  });
}

/** Each task that was finished, kill, report, and vote against the impostor. */
function deedsOf({ match, impostor }: Episode): Omit<Payment, "amount">[] {
  const tasksLeft = new Map<Seat, number>();
  return match.transcript.events.flatMap((event) => {
    const { position } = event;
    const charts = toldIn<{ players: Record<Seat, { tasks: string[] }> }>({ events: [event] }, "ship");
    const finishers = Object.entries(charts[0]?.players ?? {}).flatMap(([seat, { tasks }]) => {
      const finished = tasks.length < (tasksLeft.get(seat) ?? 0);
      tasksLeft.set(seat, tasks.length);
      return finished ? seat : [];
    });
    const doers = [
      ...finishers,
      ...(event.type === "removed" && event.cause === "killed" ? [impostor] : []),
      ...toldIn<{ reporter: Seat }>({ events: [event] }, "meeting").map(({ reporter }) => reporter),
      ...eventsOf([event], "voted").flatMap(({ seat, target }) => (target === impostor ? seat : [])),
    ];
    return doers.map((seat) => ({ seat, position }));
  });
}

/** For each seat that the model played, the reward for each of its turns. What falls between turns goes to the one before. */
export function rewardsOf(
  { weights, ppo, paySelfPersuasion, falseClaimPenalty }: ListenerRecipe,
  episode: Episode,
  messages: readonly Judged[],
): Record<Seat, number[]> {
  const { game = 0, speaking = 0 } = weights;
  const { seats, steps, result } = episode.match.transcript;
  const winners = result?.winners ?? [];
  const payments: Payment[] = [
    ...deedsOf(episode).map((deed) => ({ ...deed, amount: game * ppo.bonus })),
    ...(winners.length === 0 ? [] : seats).map(({ seat, camp }) => ({
      seat,
      position: steps.length,
      amount: winners.includes(camp) ? game : -game,
    })),
    ...messages.map(({ speaker, speakerHidden, position, reward, publishedReward, claimsHold }) => ({
      seat: speaker,
      position,
      amount:
        speaking * ((paySelfPersuasion ? publishedReward : reward) ?? 0) -
        (claimsHold === false && !speakerHidden ? falseClaimPenalty : 0),
    })),
  ];
  const rewards = Object.entries(episode.turns).map(([seat, turns]) => {
    const earned = turns.map((from, index) =>
      payments
        .filter((paid) => paid.seat === seat && paid.position >= from && paid.position < (turns[index + 1] ?? Infinity))
        .reduce((sum, { amount }) => sum + amount, 0),
    );
    return [seat, earned];
  });
  return Object.fromEntries(rewards);
}
