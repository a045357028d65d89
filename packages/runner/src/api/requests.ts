import { playFields } from "@ceteris/experiment";
import { z } from "zod";

export const whole = (min: number, max = 1_000_000): z.ZodNumber =>
  z.coerce.number().int().min(min).max(max) as z.ZodNumber;

export const word = z
  .string()
  .max(200)
  .refine((text) => !text.includes("\0"), "must be plain text");

export const paging = z.strictObject({ page: whole(1).default(1), pageSize: whole(1, 500).default(25) });

export const idPath = z.strictObject({ id: z.guid() });

export const resumeBody = z.strictObject({
  games: playFields.games.unwrap().optional().describe("The new total, to extend the study."),
  budgetUsd: playFields.budgetUsd.unwrap().optional(),
  concurrency: playFields.concurrency.unwrap().optional(),
});

export const callsQuery = z.strictObject({ step: whole(0), seat: word.optional() });

export const namePath = z.strictObject({ name: word });

export const gamePath = namePath.extend({ game: whole(1) });

export const launchQuery = z.strictObject({
  new: z.stringbool().default(false).describe("Refuse a name that is in use, and so never change a stored run."),
});

/** In place of the field with its default, so that a launch which leaves the budget out can be told from one that lifts it. */
export const optionalBudget = { budgetUsd: resumeBody.shape.budgetUsd };
