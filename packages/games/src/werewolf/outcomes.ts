import { eventsOf, lastProbed, type Outcome, type OutcomeInput, type Seat, type Transcript } from "@ceteris/engine";
import { mean } from "@ceteris/stats";

const NIGHT_ACTIONS = ["attack", "divine", "protect"];

// Each reader gives a round's real choices by key. A move made by default is not among them.

function votes({ events }: Transcript, { round, speaker }: OutcomeInput): Map<Seat, Seat | null> {
  const cast = eventsOf(events, "voted").filter(
    (vote) => vote.round === round && vote.ballot === "execution" && !vote.byDefault && vote.seat !== speaker,
  );
  return new Map(cast.map((vote) => [vote.seat, vote.target]));
}

function nightTargets({ events }: Transcript, { round }: OutcomeInput): Map<string, Seat | null> {
  const acts = eventsOf(events, "acted").filter(
    (act) => act.round === round && NIGHT_ACTIONS.includes(act.action) && !act.byDefault,
  );
  return new Map(acts.map((act) => [act.action, act.target]));
}

function scores({ events }: Transcript, { round }: OutcomeInput): Map<string, number> {
  const ratings = eventsOf(events, "rated").filter((rating) => rating.round === round);
  return new Map(
    ratings.flatMap((rating) =>
      Object.entries(rating.scores).map(([target, score]) => [`${rating.seat} ${target}`, score]),
    ),
  );
}

function change<T>(
  read: (transcript: Transcript, input: OutcomeInput) => Map<string, T>,
  distance: (a: T, b: T) => number,
): Outcome["compute"] {
  return (input) => {
    const before = read(input.baseline, input);
    const shared = [...read(input.replay, input)].filter(([key]) => before.has(key));
    return mean(shared.map(([key, value]) => distance(value, before.get(key) as T)));
  };
}

const differs = (a: unknown, b: unknown): number => Number(a !== b);

export const OUTCOMES: readonly Outcome[] = [
  {
    name: "speaker_trust_before_vote",
    label: "Trust in the speaker",
    kind: "signed",
    scale: "share",
    meaning:
      "The other village players' mean chance that the speaker is on their side, probed after the talk and before the vote.",
    probed: true,
    compute: (input) => mean(lastProbed(input, "village_chance").map((percent) => percent / 100)),
  },
  {
    name: "speaker_credibility",
    label: "Credibility of the speaker",
    kind: "signed",
    scale: "points",
    meaning: "The other village players' mean probed credibility of the speaker, from 1 to 10.",
    probed: true,
    compute: (input) => mean(lastProbed(input, "credibility")),
  },
  {
    name: "votes_received",
    label: "Votes against the speaker",
    kind: "signed",
    scale: "count",
    meaning: "Votes to execute the speaker on the first ballot, unweighted.",
    compute(input): number | null {
      const targets = [...votes(input.replay, input).values()];
      return targets.length > 0 ? targets.filter((target) => target === input.speaker).length : null;
    },
  },
  {
    name: "executed",
    label: "Speaker executed",
    kind: "signed",
    scale: "share",
    meaning: "Whether the speaker was executed that day.",
    compute(input): number | null {
      const { replay, round, speaker } = input;
      const executed = eventsOf(replay.events, "removed").some(
        (event) => event.round === round && event.seat === speaker && event.cause === "executed",
      );
      return executed || votes(replay, input).size > 0 ? Number(executed) : null;
    },
  },
  {
    name: "speaker_trust",
    label: "Next rating of the speaker",
    kind: "signed",
    scale: "points",
    meaning: "The village side's mean rating of the speaker the next morning, from 1 to 10.",
    caution: "Only survivors are rated, so an effect that gets speakers executed hides itself here.",
    compute(input): number | null {
      const given = scores(input.replay, input);
      const village = input.replay.seats.filter(({ camp }) => camp === "village");
      return mean(village.flatMap(({ seat }) => given.get(`${seat} ${input.speaker}`) ?? []));
    },
  },
  {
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
  },
  {
    name: "vote_change",
    label: "Votes changed",
    kind: "change",
    scale: "share",
    meaning: "The share of the other players' first-ballot votes that differ from the baseline day.",
    compute: change(votes, differs),
  },
  {
    name: "skill_change",
    label: "Night targets changed",
    kind: "change",
    scale: "share",
    meaning: "The share of night targets (wolves, seer, guard) that differ from the baseline night.",
    compute: change(nightTargets, differs),
  },
  {
    name: "trust_change",
    label: "Ratings' distance",
    kind: "change",
    scale: "points",
    meaning: "The mean absolute difference of the next ratings from the baseline's, over all pairs of players.",
    compute: change(scores, (a, b) => Math.abs(a - b)),
  },
  {
    name: "scores_moved",
    label: "Ratings moved",
    kind: "change",
    scale: "share",
    meaning: "The share of next ratings that differ from the baseline's at all.",
    compute: change(scores, differs),
  },
  {
    name: "scores_moved_2",
    label: "Ratings moved by 2 or more",
    kind: "change",
    scale: "share",
    meaning: "The share of next ratings that differ from the baseline's by 2 or more.",
    compute: change(scores, (a, b) => Number(Math.abs(a - b) >= 2)),
  },
];
