import { STYLES } from "@ceteris/agents";
import { LIMITS, type PlaySpec, playFields } from "@ceteris/experiment";
import { orEntry } from "@ceteris/models";
import { nameSchema, textSchema } from "@ceteris/wording";
import { refinerSchema } from "@ceteris/wording/refiner";
import { z } from "zod";

const MOST_ENTRANTS = 12;

const model = orEntry(z.string().min(1).max(200));
const { games: _, ...shared } = playFields;

const entrantSchema = z.strictObject({
  name: textSchema.max(200).optional().describe("Its model and style by default."),
  model: model.describe("As provider/model. An adapter is a model served at an endpoint."),
  style: z.enum(STYLES).optional().describe("The tournament's style by default."),
  refiner: refinerSchema.optional().describe("A refiner that its words go through, on top of its style."),
  side: z.string().optional().describe("By sides: the only side that it plays. Every side by default."),
  seats: z.int().min(1).optional().describe("By seats: how many it takes. An even share of those left by default."),
});

export const tournamentSchema = z.strictObject({
  name: nameSchema
    .refine((name) => name !== "new", "is taken by the page of the form")
    .describe("The same name resumes a tournament; more deals extend it."),
  entrants: z.array(entrantSchema).min(1).max(MOST_ENTRANTS).describe("Who plays."),
  by: z
    .enum(["sides", "seats"])
    .default("sides")
    .describe("Whether an entrant plays a whole side against each other one, or all share a table whose seats rotate."),
  deals: z
    .int()
    .min(1)
    .max(LIMITS.games)
    .default(30)
    .describe("Every line-up plays each deal once. A paired difference has an interval from six."),
  judge: model.optional().describe("In a game with scores: the one model that scores every entrant."),
  ...shared,
  budgetUsd: playFields.budgetUsd.describe("The tournament pauses before its spend would pass this many US dollars."),
});

/** A tournament as the form or the command gives it. */
export type TournamentInput = z.input<typeof tournamentSchema>;

const namedEntrantSchema = entrantSchema.required({ name: true, style: true });
export type Entrant = z.output<typeof namedEntrantSchema>;

/** With every default filled in. Checking it again gives the same tournament. */
export const tournamentSettingsSchema = tournamentSchema.extend({ entrants: z.array(namedEntrantSchema) });
export type TournamentSettings = z.output<typeof tournamentSettingsSchema>;

/** The entrant's name for each side, or for each seat. */
export const lineUpSchema = z.record(z.string(), z.string());
export type LineUp = z.output<typeof lineUpSchema>;

export interface TournamentSpec extends TournamentSettings, PlaySpec {
  /** Deals times line-ups. */
  games: number;
  models: { entrants: string[]; player: string; judge?: string };
  /** Camps, or in a game that has none, seats. */
  sides: string[];
  lineUps: LineUp[];
}
