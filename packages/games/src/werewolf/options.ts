import { z } from "zod";

export const ROLES = ["werewolf", "seer", "guard", "villager"] as const;
export type Role = (typeof ROLES)[number];
export type Camp = "village" | "wolves";

export const SHERIFF_WEIGHT = 1.5;

export const optionsSchema = z
  .strictObject({
    werewolves: z.int().min(1).max(5).default(2).describe("Werewolves at the table."),
    seers: z.int().min(0).max(1).default(1).describe("Seers, who learn one player's camp each night."),
    guards: z.int().min(0).max(1).default(1).describe("Guards, who shield one player each night."),
    villagers: z.int().min(0).max(12).default(3).describe("Villagers with no power."),
    sheriff: z.boolean().default(true).describe("Whether a sheriff is elected."),
    talkRounds: z.int().min(1).max(5).default(1).describe("Turns that each player gets in a day's talk."),
    maxUtterances: z.int().min(1).max(8).default(5).describe("The most utterances in one turn."),
    revealRoles: z.boolean().default(true).describe("Whether a dead player's role is shown."),
    maxDays: z.int().min(1).max(30).default(10).describe("Days after which the game ends with no winner."),
  })
  .refine((options) => options.seers + options.guards + options.villagers > options.werewolves + 1, {
    message: "the village needs at least two more players than the wolves, or the game can end before its first day",
  });

export type Options = z.infer<typeof optionsSchema>;

export function deckOf(options: Options): Role[] {
  const counts = {
    werewolf: options.werewolves,
    seer: options.seers,
    guard: options.guards,
    villager: options.villagers,
  };
  return ROLES.flatMap((role) => Array<Role>(counts[role]).fill(role));
}

export function seatsOf(options: Options): string[] {
  return deckOf(options).map((_, index) => `P${index + 1}`);
}

export function campOf(role: string): Camp {
  return role === "werewolf" ? "wolves" : "village";
}

export function withArticle(role: string): string {
  return `${role === "seer" || role === "guard" ? "the" : "a"} ${role}`;
}
