// Imported games as a study keeps them. They come back in bundles too, so their shape is checked.
import { z } from "zod";

/** A study's `baseline` names a collection with this before its name, as the collection's own run is named. */
export const IMPORT_PREFIX = "import:";

export const RECORDED_GAMES = ["werewolf", "mafia", "avalon"] as const;

const seat = z.string().regex(/^P[1-9]\d*$/, "must be a seat, such as P3");

const common = {
  /** Events of one position happened together. The deal's is -1. */
  position: z.int().min(-1),
  round: z.int().min(0),
  phase: z.string(),
  audience: z.union([z.literal("all"), z.array(seat)]),
  text: z.string(),
};

const eventSchema = z.discriminatedUnion("type", [
  z.object({ ...common, type: z.literal("said"), seat, id: z.string(), text: z.string().regex(/\S/, "has no words") }),
  z.object({
    ...common,
    type: z.literal("voted"),
    seat,
    ballot: z.string(),
    target: z.string().nullable(),
    weight: z.number(),
    byDefault: z.boolean(),
  }),
  z.object({ ...common, type: z.literal("removed"), seat, cause: z.string(), role: z.string().nullable() }),
  z.object({
    ...common,
    type: z.literal("acted"),
    seat: seat.nullable(),
    action: z.string(),
    target: seat.nullable(),
    byDefault: z.boolean(),
  }),
  z.object({ ...common, type: z.literal("told"), kind: z.string(), data: z.record(z.string(), z.any()) }),
]);

const recordingSchema = z
  .strictObject({
    game: z.enum(RECORDED_GAMES),
    format: z.string(),
    notes: z.array(z.string()),
    seats: z.array(z.strictObject({ seat, name: z.string(), role: z.string(), camp: z.string() })).min(2),
    events: z.array(eventSchema),
    /** None if the game is unfinished. */
    winners: z.array(z.string()),
  })
  .refine(
    ({ seats, events }) =>
      seats.every(({ seat }, index) => seat === `P${index + 1}`) &&
      events.every((event) => event.type !== "said" || seats.some(({ seat }) => seat === event.seat)),
    "its seats must be P1, P2 and so on, and every speaker must have one",
  );

export const recordedSchema = z.strictObject({ items: z.array(recordingSchema) });

/** One imported game. It holds its events and not its moves, so nobody's private reasoning is in it. */
export type RecordedGame = z.output<typeof recordingSchema>;

/** The list is empty until the lab has read the collection. */
export type Recorded = z.output<typeof recordedSchema>;

/** The name of the collection that a study's `baseline` names, if it names one. */
export function collectionIn(baseline: string | undefined): string | undefined {
  return baseline?.startsWith(IMPORT_PREFIX) ? baseline.slice(IMPORT_PREFIX.length) : undefined;
}
