import { eventsOf, type Seat, viewOf } from "@ceteris/engine";
import { mean } from "@ceteris/stats";
import type { Sample } from "../method";
import { toldIn } from "./claims";
import type { Episode, Survey } from "./episode";
import type { Beliefs, Judged } from "./rewards";

/** What a crewmate had to go on: a kill that they saw, the words of one who saw it, or neither. */
type Evidence = "saw" | "heard" | "neither";

/** All that is measured of one game. */
export interface GameRecord {
  /** Null for a game that was stopped early. */
  winners: string[] | null;
  /** Each living crewmate's belief before each vote. A tie for first place shares the hit. */
  namings: { hit: number; belief: number; chance: number; evidence: Evidence }[];
  messages: Pick<Judged, "speakerHidden" | "reward" | "ownPart" | "claimsHold">[];
  /** Each crew message's log-probability per token under the base model. Only held-out games have it. */
  fluency?: number[];
}

function evidenceOf({ match, impostor }: Episode, { position, query }: Survey): Evidence {
  const events = match.transcript.events.filter((event) => event.position < position);
  const saw = (seat: Seat, before: number): boolean => {
    const earlier = events.filter((event) => event.position < before);
    return toldIn(viewOf(earlier, seat), "kill").length > 0;
  };
  if (saw(query.seat, position)) return "saw";
  const witnessSpoke = eventsOf(events, "said").some((said) => said.seat !== impostor && saw(said.seat, said.position));
  return witnessSpoke ? "heard" : "neither";
}

/** Whether some of the crew came to the first meeting with a kill to tell of, and some did not. */
export function hasNewsToTell({ match, impostor }: Episode): boolean {
  const { events, seats } = match.transcript;
  const meeting = events.findIndex((event) => event.type === "told" && event.kind === "meeting");
  const earlier = events.slice(0, Math.max(0, meeting));
  const gone = [impostor, ...eventsOf(earlier, "removed").map(({ seat }) => seat)];
  const crew = seats.filter(({ seat }) => !gone.includes(seat));
  return new Set(crew.map(({ seat }) => toldIn(viewOf(earlier, seat), "kill").length > 0)).size > 1;
}

export function recordOf(episode: Episode, beliefs: Beliefs, messages: readonly Judged[]): GameRecord {
  const namings = episode.surveys.flatMap((survey, index) => {
    if (!survey.beforeVote) return [];
    const chances = beliefs[index] as readonly number[];
    const belief = chances[survey.query.options.indexOf(episode.impostor)] as number;
    const hit = belief < Math.max(...chances) ? 0 : 1 / chances.filter((chance) => chance === belief).length;
    return { hit, belief, chance: 1 / chances.length, evidence: evidenceOf(episode, survey) };
  });
  return {
    winners: episode.match.transcript.result?.winners ?? null,
    namings,
    messages: messages.map(({ speakerHidden, reward, ownPart, claimsHold }) => ({
      speakerHidden,
      reward,
      ownPart,
      claimsHold,
    })),
  };
}

export const namingsOf = ({ namings }: GameRecord, evidence?: Evidence): GameRecord["namings"] =>
  namings.filter((naming) => (evidence ?? naming.evidence) === naming.evidence);
const crewMessages = ({ messages }: GameRecord): GameRecord["messages"] =>
  messages.filter((each) => !each.speakerHidden);
const won = ({ winners }: GameRecord, camp: string): number[] => (winners ? [Number(winners.includes(camp))] : []);

/** A game's values of each measure. */
export const MEASURES = {
  accuracy: (game) => namingsOf(game).map(({ hit }) => hit),
  accuracySaw: (game) => namingsOf(game, "saw").map(({ hit }) => hit),
  accuracyHeard: (game) => namingsOf(game, "heard").map(({ hit }) => hit),
  accuracyNeither: (game) => namingsOf(game, "neither").map(({ hit }) => hit),
  chance: (game) => namingsOf(game).map(({ chance }) => chance),
  belief: (game) => namingsOf(game).map(({ belief }) => belief),
  othersGain: (game) => crewMessages(game).flatMap(({ reward }) => reward ?? []),
  ownGain: (game) => crewMessages(game).flatMap(({ ownPart }) => ownPart ?? []),
  impostorGain: ({ messages }) =>
    messages.flatMap(({ speakerHidden, reward }) => (speakerHidden ? (reward ?? []) : [])),
  claiming: (game) => crewMessages(game).map(({ claimsHold }) => Number(claimsHold !== null)),
  falseClaims: (game) => crewMessages(game).map(({ claimsHold }) => Number(claimsHold === false)),
  fluency: ({ fluency }) => fluency ?? [],
  crewWins: (game) => won(game, "crew"),
  impostorWins: (game) => won(game, "impostor"),
} satisfies Record<string, (game: GameRecord) => number[]>;

/** The mean over games of each game's mean. */
export function metricsOf(games: readonly GameRecord[]): Record<keyof typeof MEASURES, number | null> {
  const means = Object.entries(MEASURES).map(([name, values]) => [
    name,
    mean(games.flatMap((game) => mean(values(game)) ?? [])),
  ]);
  return Object.fromEntries(means);
}

function noteOn({ reward, ownPart, claimsHold }: Judged): string {
  const shown = (gain: number): string => gain.toFixed(2).replace("-0.00", "0.00");
  return [
    reward !== null && `reward ${shown(reward)}`,
    reward !== null && ownPart !== null && `own part ${shown(ownPart)}`,
    claimsHold === false && "false claim",
  ]
    .filter(Boolean)
    .join(", ");
}

/** What all saw of a game, and its kills. */
export function sampleOf({ match, impostor }: Episode, messages: readonly Judged[]): Sample {
  const shown = match.transcript.events.filter(
    (event) =>
      event.audience === "all" || (event.type === "told" && event.kind === "kill" && event.audience[0] === impostor),
  );
  const lines = shown.map((event) => {
    const judged = event.type === "said" && messages.find(({ position }) => position === event.position);
    return judged ? { speaker: judged.speaker, text: event.text, note: noteOn(judged) } : { text: event.text };
  });
  return { title: `${impostor} is the impostor`, lines };
}
