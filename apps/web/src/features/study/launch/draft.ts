import type { StudyInput, StudySpec } from "@ceteris/experiment";
import type { Catalog } from "@ceteris/features/study";
import { armName } from "../../../format";
import type { Schema } from "../../../forms";
import { IMPORTED } from "../../../navigation/paths";
import { listsOf, withLists, withoutLists } from "./scene/lists";

/** A study as the form holds it. A setting left out takes its default. */
export type Draft = StudyInput;

export interface Editing {
  draft: Draft;
  change(changes: Partial<Draft>): void;
}

export type GameEntry = Catalog["games"][number];

export type Kind = "game" | "texts" | "conversations";

const choices = { Yes: 1, No: 0 };

export const BLANKS: Record<Kind, Draft> = {
  game: { name: "my-study", arms: ["range.low"] },
  texts: {
    name: "my-study",
    arms: [],
    scene: {
      items: [],
      agents: { listener: {} },
      turns: [{ speaker: "speaker" }],
      treat: "speaker",
      ask: { believed: { of: "listener", question: "Do you believe the speaker?", choices } },
    },
  },
  conversations: {
    name: "my-study",
    arms: [{ name: "curt", prefix: "Just do as I say. " }],
    scene: {
      items: [],
      conversation: "",
      treat: "user",
      ask: { helps: { judge: "Does the last reply do what was asked for?", choices } },
    },
  },
};

export function kindOf({ scene }: Draft): Kind {
  return scene ? (scene.turns ? "texts" : "conversations") : "game";
}

export function gameIn({ game }: Draft, catalog: Catalog): string {
  return game ?? String((catalog.study as Schema).properties?.game?.default);
}

export function lacksItems({ scene }: Draft): boolean {
  return scene?.items.length === 0;
}

/** An arm replaced, or removed. Contrasts follow one that is renamed, and go with one that is removed. */
export function withArm(
  { arms, contrasts = [] }: Draft,
  index: number,
  next: Draft["arms"][number] | null,
): Partial<Draft> {
  const old = armName(arms[index] ?? "");
  const shared = arms.filter((arm) => armName(arm) === old).length > 1;
  const renamed = (name: string): string => (name === old && next ? armName(next) : name);
  const kept = contrasts
    .filter((pair) => next || !pair.includes(old))
    .map(([a, b]): [string, string] => [renamed(a), renamed(b)]);
  return { arms: next ? arms.with(index, next) : arms.toSpliced(index, 1), contrasts: shared ? contrasts : kept };
}

/** Drops what is unset or empty, so that the file says only what the user chose. */
export function tidy(draft: Draft): Draft {
  const { name, arms, ...rest } = JSON.parse(JSON.stringify(withoutLists(draft))) as Draft;
  const set = Object.entries(rest).filter(
    ([, value]) => typeof value !== "object" || Object.keys(value ?? {}).length > 0,
  );
  return withLists({ name, ...Object.fromEntries(set), arms }, listsOf(draft));
}

/** A stored study, for the form. A rewriter or judge that followed the player goes on following it. */
export function draftOf(spec: StudySpec): Draft {
  const { scene } = spec;
  const { player, rewriter, judge, seats = {} } = spec.models;
  // An agent's own model is also stored as its seat's, where it would outlast a change to the agent.
  const ownSeats = Object.entries(seats).filter(([seat]) => !scene?.agents?.[seat]?.model);
  const models = {
    ...spec.models,
    rewriter: rewriter === player ? undefined : rewriter,
    judge: judge === rewriter ? undefined : judge,
    seats: ownSeats.length > 0 ? Object.fromEntries(ownSeats) : undefined,
  };
  const games = spec.games === scene?.items.length ? undefined : spec.games;
  return { ...spec, games, models, recorded: undefined };
}

/** What the plan page recommends for a study that follows a pilot. */
export interface Recommended {
  games: number;
  outcome: string;
  margin?: number;
  looks: number;
  budgetUsd?: number;
}

/** A plan is for new games, tested on its outcome at evenly spaced looks. */
export function followingPlan(pilot: StudySpec, { games, outcome, margin, looks, budgetUsd }: Recommended): StudySpec {
  const sizes = Array.from({ length: looks }, (_, index) => Math.ceil((games * (index + 1)) / looks));
  return {
    ...pilot,
    games,
    baseline: pilot.baseline?.startsWith(IMPORTED) ? pilot.baseline : undefined,
    primary: [...new Set([...pilot.primary, outcome])],
    margins: { ...pilot.margins, ...(margin !== undefined && { [outcome]: margin }) },
    looks: looks > 1 ? [...new Set(sizes)] : [],
    budgetUsd: budgetUsd ?? pilot.budgetUsd,
  };
}

/** The copy plays new games, unless it borrows them, which takes their seed. */
export function cloneOf(spec: StudySpec, unused: { name: string; seed: number }): Draft {
  return { ...draftOf(spec), name: unused.name, seed: spec.baseline ? spec.seed : unused.seed };
}
