import { z } from "zod";
import { jsonSchema } from "./form";

/** `P1`, `P2`, … */
export type Seat = string;

export const seatInfoSchema = z
  .object({
    seat: z.string(),
    role: z.string(),
    camp: z.string(),
    name: z.string().optional().describe("The player's own name, where they have one."),
  })
  .meta({ id: "SeatInfo" });
export type SeatInfo = z.output<typeof seatInfoSchema>;

/** What an utterance does, apart from its words: `{ predicate: "estimate", target: "P3", role: "werewolf" }`. */
const predicateSchema = z.object({ predicate: z.string() }).catchall(z.string());
export type Predicate = z.output<typeof predicateSchema>;

/** How a refiner came by an utterance's words. The replies and the rewards are there only if a measurer scored it. */
const refinementSchema = z.object({
  follower: z.string().describe("Who speaks next."),
  wanted: z.array(z.string()).optional(),
  unwanted: z.array(z.string()).optional(),
  baseReward: z.number().optional(),
  candidates: z.array(z.object({ text: z.string(), reward: z.number().nullable() })),
});
export type Refinement = z.output<typeof refinementSchema>;

const utteranceSchema = z.object({
  predicate: predicateSchema.nullable().describe("Null in a game whose speech has no predicates."),
  natural: z.string().describe("The speaker's own words."),
  delivered: z.string().describe("The words that listeners get."),
  refinement: refinementSchema.optional().describe("In the record alone, and never in an event."),
  /** Set where `delivered` is a person's edit, which may say something else, and no rewording. */
  edited: z.literal(true).optional(),
});
export type Utterance = z.output<typeof utteranceSchema>;

/** What an agent thought before a move, by stage. It is in the record alone, and never in an event. */
const reasoningSchema = z.record(z.string(), z.string());
export type Reasoning = z.output<typeof reasoningSchema>;

const moveSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("answer"), answer: jsonSchema, reasoning: reasoningSchema.optional() }),
  /** In speech with no predicates, `answer` holds the form's fields besides `message`, if it has any. */
  z.object({
    type: z.literal("speech"),
    utterances: z.array(utteranceSchema),
    answer: z.record(z.string(), jsonSchema).optional(),
    reasoning: reasoningSchema.optional(),
  }),
  /** Made for a seat that gave no valid answer. It never counts as a choice. */
  z.object({ type: z.literal("default") }),
]);
export type Move = z.output<typeof moveSchema>;

const movesSchema = z.record(z.string(), moveSchema);
export type Moves = z.output<typeof movesSchema>;

const stageSchema = z.object({ round: z.number(), phase: z.string() });
export type Stage = z.output<typeof stageSchema>;

const stepSchema = stageSchema.extend({
  forkable: z.boolean().describe("Whether this is a turn of the round's talk, at which a replay may fork."),
  moves: movesSchema,
});
export type Step = z.output<typeof stepSchema>;

const eventBodySchema = z.discriminatedUnion("type", [
  /** `text` is the delivered words. `name` is the speaker's, in a game whose talk goes by names. */
  z.object({ type: z.literal("said"), seat: z.string(), id: z.string(), name: z.string().optional() }),
  /** What lay behind the statement `id`. `text` is the natural words, which its audience reads as the statement. */
  z.object({ type: z.literal("meant"), seat: z.string(), id: z.string(), predicate: predicateSchema.nullable() }),
  z.object({
    type: z.literal("voted"),
    seat: z.string(),
    ballot: z.string(),
    target: z.string().nullable(),
    weight: z.number(),
    byDefault: z.boolean(),
  }),
  z.object({ type: z.literal("removed"), seat: z.string(), cause: z.string(), role: z.string().nullable() }),
  z.object({
    type: z.literal("rated"),
    seat: z.string(),
    scores: z.record(z.string(), z.number()),
    byDefault: z.boolean(),
  }),
  /** A move that is neither speech nor a vote. `seat` is null for a side's joint move. */
  z.object({
    type: z.literal("acted"),
    seat: z.string().nullable(),
    action: z.string(),
    target: z.string().nullable(),
    byDefault: z.boolean(),
  }),
  /** Anything else. `kind` and `data` are the game's own. */
  z.object({ type: z.literal("told"), kind: z.string(), data: z.record(z.string(), jsonSchema) }),
]);
export type EventBody = z.output<typeof eventBodySchema>;

/** An event as a game emits it. Only its audience ever sees it. */
const eventDraftSchema = eventBodySchema.and(
  stageSchema.extend({ audience: z.union([z.literal("all"), z.array(z.string()).readonly()]), text: z.string() }),
);
export type EventDraft = z.output<typeof eventDraftSchema>;

/** `position` is the step that caused the event, or -1 for the set-up. */
const gameEventSchema = eventDraftSchema.and(z.object({ position: z.number() })).meta({ id: "GameEvent" });
export type GameEvent = z.output<typeof gameEventSchema>;

export type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

/** One seat's private answer to a probe, asked just before the step at `position`. */
const probeAnswerSchema = z.object({
  position: z.number(),
  round: z.number(),
  seat: z.string(),
  kind: z.string(),
  /** Each measure of each target. Null when no valid answer came. */
  scores: z.record(z.string(), z.record(z.string(), z.number())).nullable(),
  /** The answer's text fields, if it has any. */
  reasons: z.record(z.string(), z.record(z.string(), z.string())).optional(),
});
export type ProbeAnswer = z.output<typeof probeAnswerSchema>;

const resultSchema = z.object({
  winners: z.array(z.string()).describe("The camps that won: none, one or several."),
  /** Roles and camps at the end, in a game where they can change hands. */
  seats: z.array(seatInfoSchema).optional(),
});
export type Result = z.output<typeof resultSchema>;

/** A segment of play: a whole game, or a replay from its fork. */
const segmentSchema = z.object({
  steps: z.array(stepSchema).readonly(),
  events: z.array(gameEventSchema).readonly(),
  probes: z.array(probeAnswerSchema).readonly(),
  result: resultSchema.nullable(),
});
export type Segment = z.output<typeof segmentSchema>;

/** All that viewers, measures and outcomes read. It needs no rules. */
export const transcriptSchema = segmentSchema
  .extend({ seats: z.array(seatInfoSchema).readonly() })
  .meta({ id: "Transcript" });
export type Transcript = z.output<typeof transcriptSchema>;
