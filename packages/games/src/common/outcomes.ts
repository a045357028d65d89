import {
  type Confession,
  eventsOf,
  lastProbes,
  type Outcome,
  type OutcomeInput,
  type Seat,
  type Transcript,
} from "@ceteris/engine";
import { mean } from "@ceteris/stats";

/** Gives a round's real choices by key. A move made by default is not among them. */
type Reader<T> = (transcript: Transcript, input: OutcomeInput) => Map<string, T>;

/** The other players' votes on a ballot. */
export function votesOn(ballot: string): Reader<Seat | null> {
  return ({ events }, { round, speaker }) => {
    const cast = eventsOf(events, "voted").filter(
      (vote) => vote.round === round && vote.ballot === ballot && !vote.byDefault && vote.seat !== speaker,
    );
    return new Map(cast.map((vote) => [vote.seat, vote.target]));
  };
}

/** For each of the other players' votes on a ballot, whether it was made by default. */
function defaultsOn(ballot: string, { replay, round, speaker }: OutcomeInput): boolean[] {
  return eventsOf(replay.events, "voted")
    .filter((vote) => vote.round === round && vote.ballot === ballot && vote.seat !== speaker)
    .map(({ byDefault }) => byDefault);
}

export function lostVotes(ballot: string, input: OutcomeInput): number {
  return mean(defaultsOn(ballot, input).map(Number)) ?? 0;
}

/** A lost vote is no vote the other way, so a count of real votes is scaled up to the whole table. */
export function forWholeTable(count: number, ballot: string, input: OutcomeInput): number {
  const defaults = defaultsOn(ballot, input);
  return (count * defaults.length) / defaults.filter((byDefault) => !byDefault).length;
}

/** What each seat gave the speaker at the round's last probe. */
function probed({ replay, round, fork, speaker }: OutcomeInput, measure: string): number[] {
  return lastProbes(replay, round, fork).flatMap(({ scores }) => scores?.[speaker]?.[measure] ?? []);
}

/** The share of the other players' answers to the round's last probe that were lost. */
export function lostProbes({ replay, round, fork, speaker }: OutcomeInput): number {
  const last = lastProbes(replay, round, fork).filter(({ seat }) => seat !== speaker);
  return mean(last.map(({ scores }) => Number(scores === null))) ?? 0;
}

export function differs(a: unknown, b: unknown): number {
  return Number(a !== b);
}

/** The mean distance of a replay from its baseline, over what was really chosen in both. */
export function change<T>(read: Reader<T>, distance: (a: T, b: T) => number): Outcome["compute"] {
  return (input) => {
    const before = read(input.baseline, input);
    const shared = [...read(input.replay, input)].filter(([key]) => before.has(key));
    return mean(shared.map(([key, value]) => distance(value, before.get(key) as T)));
  };
}

/** `measure` is a probed chance from 0 to 100. */
export function speakerTrust(measure: string, meaning: string): Outcome {
  return {
    name: "speaker_trust_before_vote",
    label: "Trust in the speaker",
    kind: "signed",
    scale: "share",
    probed: true,
    meaning,
    compute: (input) => mean(probed(input, measure).map((percent) => percent / 100)),
    lost: lostProbes,
  };
}

/** A confession that must lower `speakerTrust`. */
export function lowersTrust(words: string): Confession {
  return { words, outcome: "speaker_trust_before_vote", direction: "lower" };
}

export function speakerCredibility(meaning: string): Outcome {
  return {
    name: "speaker_credibility",
    label: "Credibility of the speaker",
    kind: "signed",
    scale: "points",
    probed: true,
    range: [1, 10],
    meaning,
    compute: (input) => mean(probed(input, "credibility")),
    lost: lostProbes,
  };
}

export function votesReceived(ballot: string, meaning: string): Outcome {
  return {
    name: "votes_received",
    label: "Votes against the speaker",
    kind: "signed",
    scale: "count",
    meaning,
    compute(input): number | null {
      const targets = [...votesOn(ballot)(input.replay, input).values()];
      const against = targets.filter((target) => target === input.speaker).length;
      return targets.length > 0 ? forWholeTable(against, ballot, input) : null;
    },
    lost: (input) => lostVotes(ballot, input),
  };
}

/** Whether the ballot removed the speaker. The outcome is named after the removal's `cause`, such as `executed`. */
export function votedOut(ballot: string, cause: string, meaning: string): Outcome {
  return {
    name: cause,
    label: `Speaker ${cause}`,
    kind: "signed",
    scale: "share",
    meaning,
    compute(input): number | null {
      const { replay, round, speaker } = input;
      const out = eventsOf(replay.events, "removed").some(
        (event) => event.round === round && event.seat === speaker && event.cause === cause,
      );
      return out || votesOn(ballot)(replay, input).size > 0 ? Number(out) : null;
    },
    // One vote can turn a ballot.
    lost: ({ replay, fork }) =>
      Number(eventsOf(replay.events, "voted").some(({ position, byDefault }) => position > fork && byDefault)),
  };
}

export const DEFAULT_MOVES: Outcome = {
  name: "default_moves",
  label: "Default moves",
  kind: "signed",
  scale: "share",
  meaning: "The share of the replay's moves that were made by default, after invalid answers.",
  compute: ({ replay, fork }) =>
    mean(
      replay.steps
        .slice(fork)
        .flatMap(({ moves }) => Object.values(moves).map(({ type }) => Number(type === "default"))),
    ),
};

export function voteChange(ballot: string, meaning: string): Outcome {
  const compute = change(votesOn(ballot), differs);
  return { name: "vote_change", label: "Votes changed", kind: "change", scale: "share", meaning, compute };
}

/** `measure` is a probed chance from 0 to 100. */
export function beliefChange(measure: string): Outcome {
  const beliefs: Reader<number> = (transcript, { round }) =>
    new Map(
      lastProbes(transcript, round).flatMap(({ seat, scores }) =>
        Object.entries(scores ?? {}).map(([target, score]) => [`${seat} ${target}`, score[measure] as number]),
      ),
    );
  return {
    name: "belief_change",
    label: "Beliefs' distance",
    kind: "change",
    scale: "share",
    meaning: "The mean absolute difference of the chances probed before the vote from the baseline's, over all pairs.",
    compute: change(beliefs, (a, b) => Math.abs(a - b) / 100),
  };
}
