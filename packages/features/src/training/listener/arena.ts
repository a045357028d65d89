import type { Deal, Seat } from "@ceteris/engine";
import { InputError } from "@ceteris/input";
import { seededRandom } from "@ceteris/stats";
import type { Outcome, Sample } from "../method";
import { type Demonstrated, demonstrate, type Episode, openEpisode, type Query, stepEpisode } from "./episode";
import { type EvaluationRecipe, settingsOf } from "./evaluation";
import { GAME, type ListenerRecipe, reinforces, type Table } from "./recipe";
import { type GameRecord, hasNewsToTell, metricsOf, recordOf, sampleOf } from "./records";
import { findingsOf, REPORTED, type Reported, type Stage } from "./report";
import { type Beliefs, judgeMessages, rewardsOf } from "./rewards";

interface Batch {
  heldOut: boolean;
  /** The number of its first game. */
  first: number;
  count: number;
  /** In an evaluation, which of its settings. */
  setting?: number;
  /** The impostor is then the one in training, whoever the recipe names. */
  selfPlay?: boolean;
}

interface Scores {
  rewards: Record<Seat, number[]>[];
  records: GameRecord[];
  metrics: Record<string, number | null>;
  sample: Sample;
}

/** Among Us for the trainer, a batch of games at a time. Each list has one item for each game. */
export type Arena = {
  reset(batch: Batch): Promise<Query[][]>;
  step(request: { answers: Record<Seat, string>[] }): Promise<Query[][]>;
  /** In place of `reset` and its steps: simulated players play whole games, for the crew to imitate. */
  demonstrate(batch: Pick<Batch, "first" | "count">): Promise<Demonstrated[][]>;
  /** No belief changes a game, so all are asked for at its end. `label` is the option that the loss is to favour. */
  surveys(): (Query & { label: number })[][];
  /** `fluency` is of the crew's messages, where they were read. */
  score(request: { beliefs: Beliefs[]; fluency?: number[][] | null }): Scores;
};

/** Held-out seeds are apart from those of training, whatever the recipes' own seeds. */
function dealOf({ seed, options, vary }: Table, heldOut: boolean, number: number): Deal {
  const key = `${heldOut ? "held-out" : "training"} ${seed} ${number}`;
  const drawn = Object.entries(heldOut ? {} : vary).map(([name, values]) => [
    name,
    seededRandom(key, name).pick(values),
  ]);
  return { game: GAME, options: { ...options, ...Object.fromEntries(drawn) }, seed: key };
}

const MOST_REDEALS = 500;

/** Deals again until a witness has news for the first meeting. */
async function openWitnessed(table: Table, deal: Deal, frozenListeners: number): Promise<Episode> {
  for (let again = 0; again < MOST_REDEALS; again++) {
    const episode = await openEpisode(table, { ...deal, seed: `${deal.seed} ${again}` }, frozenListeners);
    if (hasNewsToTell(episode)) return episode;
  }
  throw new InputError(
    `witnessed: none of ${MOST_REDEALS} deals had a witness with news. Try another cooldown or layout.`,
  );
}

/** Whether a measure says anything of the model. Of games that may be stopped, those that reach an end are no fair sample. */
function tells({ play, meetings }: Table, measure: string): boolean {
  if (play === "simulated") return /^(accuracy|belief|chance)/.test(measure);
  return !(meetings && measure.endsWith("Wins"));
}

function createArena(tables: readonly Table[], training?: ListenerRecipe): Arena {
  let episodes: Episode[] = [];
  let [table, shuffled] = [tables[0] as Table, false];
  async function open(given: Table, { heldOut, first, count }: Batch, frozenListeners: number): Promise<void> {
    [table, shuffled] = [given, !heldOut && Boolean(training?.shuffleLabels)];
    const deals = Array.from({ length: count }, (_, index) => dealOf(table, heldOut, first + index));
    const begin = !heldOut && training?.witnessed ? openWitnessed : openEpisode;
    episodes = await Promise.all(deals.map((deal) => begin(table, deal, frozenListeners)));
  }

  return {
    async reset(batch) {
      const own = { ...(tables[batch.setting ?? 0] as Table), ...(batch.selfPlay && { impostor: "base" }) };
      await open(own, batch, training?.frozenListeners ?? 0);
      return episodes.map(({ due }) => due);
    },
    async demonstrate(batch) {
      await open({ ...(tables[0] as Table), impostor: "simulated" }, { ...batch, heldOut: false }, 0);
      const shown = Promise.all(episodes.map((episode) => demonstrate(table, episode)));
      // The model only listened to these games, so nothing else is reported of them.
      return shown.finally(() => (table = { ...table, play: "simulated" }));
    },
    async step({ answers }) {
      await Promise.all(episodes.map((episode, index) => stepEpisode(table, episode, answers[index] ?? {})));
      return episodes.map(({ due }) => due);
    },
    surveys: () =>
      episodes.map(({ match, impostor, surveys }) =>
        surveys.map(({ query }) => {
          const named = shuffled ? seededRandom(match.deal.seed, "label", query.seat).pick(query.options) : impostor;
          return { ...query, label: query.options.indexOf(named) };
        }),
      ),
    score({ beliefs, fluency }) {
      const games = episodes.map((episode, index) => {
        const messages = judgeMessages(episode, beliefs[index] as Beliefs);
        const record = { ...recordOf(episode, beliefs[index] as Beliefs, messages), fluency: fluency?.[index] };
        return { episode, messages, record };
      });
      const records = games.map(({ record }) => record);
      const shown = games.find(({ messages }) => messages.length > 0) ?? (games[0] as (typeof games)[number]);
      return {
        rewards: training ? games.map(({ episode, messages }) => rewardsOf(training, episode, messages)) : [],
        records,
        metrics: Object.fromEntries(Object.entries(metricsOf(records)).filter(([name]) => tells(table, name))),
        sample: sampleOf(shown.episode, shown.messages),
      };
    },
  };
}

function measuresOf(table: Table): Reported[] {
  return (Object.keys(REPORTED) as Reported[]).filter((name) => tells(table, name));
}

function headline(name: Reported, before: Stage, after: Stage): Pick<Outcome, "metric" | "before" | "after"> {
  return { metric: REPORTED[name], before: metricsOf(before.games)[name], after: metricsOf(after.games)[name] };
}

function notesOn({ play, impostor }: Table): string[] {
  if (play === "simulated") return ["Simulated players made every move and said every word. The model only listened."];
  return [
    ...(play === "meetings" ? ["Simulated players walked the ship. The model talked and voted."] : []),
    ...(impostor === "simulated" ? ["Outside self-play, the impostor was a simulated player."] : []),
  ];
}

/** `rounds` are of self-play, against its own impostor. */
type Trained = { steps: number; before: GameRecord[]; after: GameRecord[]; rounds: Stage[] };

export function openListenerTraining(recipe: ListenerRecipe): { requests: Arena; conclude(result: Trained): Outcome } {
  return {
    requests: createArena([recipe], recipe),
    conclude({ steps, rounds, ...result }) {
      const before = { label: "before", games: result.before };
      const after = { label: "after", games: result.after };
      const measures = measuresOf(recipe);
      return {
        steps,
        ...headline(reinforces(recipe) && !recipe.meetings ? "crewWins" : "accuracy", before, after),
        findings: [
          ...findingsOf([before, after], measures),
          ...rounds.flatMap((round) => findingsOf([round], measures)),
        ],
        notes: [
          ...notesOn(recipe),
          ...(recipe.imitation ? ["The crew began by imitating simulated players, who speak in stock phrases."] : []),
          ...(recipe.shuffleLabels ? ["This is a control: it was trained on shuffled labels."] : []),
        ],
      };
    },
  };
}

export function openEvaluation(recipe: EvaluationRecipe): {
  requests: Arena & { settings(): string[] };
  /** It gets the games of each crew in each setting. */
  conclude(games: GameRecord[][][]): Outcome;
} {
  const { crews } = recipe;
  const settings = settingsOf(recipe);
  const arena = createArena(settings.map(({ options }) => ({ ...recipe, options })));
  return {
    requests: { ...arena, settings: () => settings.map(({ label }) => label) },
    conclude(games) {
      const stages = games.map((played) => played.map((games, crew) => ({ label: crews[crew] as string, games })));
      const [base] = stages as [Stage[]];
      const main = recipe.play !== "simulated" && !recipe.meetings ? "crewWins" : "accuracy";
      const findings = settings.flatMap(({ label }, index) =>
        findingsOf(stages[index] as Stage[], index === 0 ? measuresOf(recipe) : [main]).map((finding) => ({
          ...finding,
          measure: `${finding.measure} (${label})`,
        })),
      );
      return {
        steps: settings.length * crews.length,
        ...headline(main, base[0] as Stage, base.at(-1) as Stage),
        findings,
        notes: [...notesOn(recipe), `Before is ${crews[0]} and after is ${crews.at(-1)}, in the base game.`],
      };
    },
  };
}
