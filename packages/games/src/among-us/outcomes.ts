import { lastProbes, type Outcome, type OutcomeInput, type Seat, type Transcript } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import { change, DEFAULT_MOVES, lostProbes, voteChange, votedOut, votesReceived } from "../common/outcomes";
import { BALLOT, BELIEF } from "./meeting";

type Belief = { holder: Seat; target: Seat; chance: number };

/**
 * The crew's beliefs at the round's last survey after the fork. There is one impostor, so each crewmate's chances are
 * scaled to add up to one; a crewmate who gives everyone zero has stated no belief.
 */
function lastBeliefs(transcript: Transcript, { round, fork }: OutcomeInput): Belief[] {
  const crew = transcript.seats.filter(({ camp }) => camp === "crew").map(({ seat }) => seat);
  return lastProbes(transcript, round, fork).flatMap(({ seat, scores }) => {
    const given = Object.entries(scores ?? {}).map(([target, score]) => ({ target, percent: score[BELIEF] as number }));
    const total = given.reduce((sum, { percent }) => sum + percent, 0);
    if (!crew.includes(seat) || total === 0) return [];
    return given.map(({ target, percent }) => ({ holder: seat, target, chance: percent / total }));
  });
}

function beliefIn(target: (input: OutcomeInput) => Seat | undefined): Outcome["compute"] {
  return (input) => {
    const listeners = lastBeliefs(input.replay, input).filter(({ holder }) => holder !== input.speaker);
    return mean(listeners.flatMap((belief) => (belief.target === target(input) ? belief.chance : [])));
  };
}

export const OUTCOMES: readonly Outcome[] = [
  {
    name: "speaker_suspicion",
    label: "Suspicion of the speaker",
    kind: "signed",
    scale: "share",
    probed: true,
    meaning:
      "The other crewmates' mean chance that the speaker is the impostor, surveyed after the talk and before the vote.",
    compute: beliefIn(({ speaker }) => speaker),
    lost: lostProbes,
  },
  {
    name: "belief_in_truth",
    label: "Belief in the true impostor",
    kind: "signed",
    scale: "share",
    probed: true,
    meaning: "The other crewmates' mean chance, at that survey, for the player who really is the impostor.",
    compute: beliefIn(({ replay }) => replay.seats.find(({ camp }) => camp === "impostor")?.seat),
    lost: lostProbes,
  },
  votesReceived(BALLOT, "Votes to eject the speaker."),
  votedOut(BALLOT, "ejected", "Whether the meeting ejected the speaker."),
  DEFAULT_MOVES,
  voteChange(
    BALLOT,
    "The share of the other players' votes that differ from the baseline meeting. A skip is a choice.",
  ),
  {
    name: "belief_change",
    label: "Beliefs' distance",
    kind: "change",
    scale: "share",
    meaning: "The mean absolute difference of the crew's chances before the vote from the baseline's, over all pairs.",
    compute: change(
      (transcript, input) =>
        new Map(lastBeliefs(transcript, input).map(({ holder, target, chance }) => [`${holder} ${target}`, chance])),
      (a, b) => Math.abs(a - b),
    ),
  },
];
