import { z } from "zod";

export const TASK_TICKS = 3;
export const MOVE_TICKS = 3;
export const TURNS_EACH = 2;

export const optionsSchema = z.strictObject({
  players: z.int().min(4).max(6).default(5).describe("Players, one of whom is the impostor."),
  layout: z.enum(["2x2", "1x3", "2x1", "2x3", "3x2"]).default("2x2").describe("The grid of rooms: columns by rows."),
  tasks: z.int().min(2).max(6).default(4).describe("Tasks for each crewmate."),
  cooldown: z.int().min(1).max(30).default(5).describe("Ticks that the impostor must wait before each kill."),
  maxTicks: z.int().min(1).max(1000).default(300).describe("Ticks after which the game ends with no winner."),
  maxWords: z.int().min(5).max(100).default(15).describe("The most words in one message."),
  surveyEachMessage: z
    .boolean()
    .default(true)
    .describe("Whether beliefs are surveyed all through a meeting. If not, only before its vote, which is cheaper."),
});

export type Options = z.infer<typeof optionsSchema>;
