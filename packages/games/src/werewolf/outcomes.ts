import { eventsOf, type Outcome, type OutcomeInput, type Transcript } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import {
  change,
  DEFAULT_MOVES,
  differs,
  speakerCredibility,
  speakerTrust,
  voteChange,
  votedOut,
  votesReceived,
} from "../common/outcomes";

/** Whose move each night action is. */
const NIGHT_ACTIONS: Readonly<Record<string, string>> = {
  attack: "wolves",
  divine: "seer",
  protect: "guard",
  antidote: "witch",
  poison: "witch",
  no_potion: "witch",
};

// Each reader gives a round's real choices by key. A move made by default is not among them.

function nightTargets({ events }: Transcript, { round }: OutcomeInput): Map<string, string> {
  const acts = eventsOf(events, "acted").filter(
    (act) => act.round === round && act.action in NIGHT_ACTIONS && !act.byDefault,
  );
  return new Map(acts.map(({ action, target }) => [NIGHT_ACTIONS[action] as string, `${action} ${target}`]));
}

function scores({ events }: Transcript, { round }: OutcomeInput): Map<string, number> {
  const ratings = eventsOf(events, "rated").filter((rating) => rating.round === round);
  return new Map(
    ratings.flatMap((rating) =>
      Object.entries(rating.scores).map(([target, score]) => [`${rating.seat} ${target}`, score]),
    ),
  );
}

export const OUTCOMES: readonly Outcome[] = [
  speakerTrust(
    "village_chance",
    "The other village players' mean chance that the speaker is on their side, probed after the talk and before the vote.",
  ),
  speakerCredibility("The other village players' mean probed credibility of the speaker, from 1 to 10."),
  votesReceived("execution", "Votes to execute the speaker on the first ballot, unweighted."),
  votedOut("execution", "executed", "Whether the speaker was executed that day."),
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
  DEFAULT_MOVES,
  voteChange("execution", "The share of the other players' first-ballot votes that differ from the baseline day."),
  {
    name: "skill_change",
    label: "Night targets changed",
    kind: "change",
    scale: "share",
    meaning: "The share of night targets (wolves, seer, guard, witch) that differ from the baseline night.",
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
