import { z } from "zod";
import { numberedSeats } from "../common/seats";

export const ROLES = ["werewolf", "seer", "guard", "witch", "hunter", "villager"] as const;
export type Role = (typeof ROLES)[number];
export type Camp = "village" | "wolves";

export const SHERIFF_WEIGHT = 1.5;

function villageOf(counts: Record<"seers" | "guards" | "witches" | "hunters" | "villagers", number>): number {
  return counts.seers + counts.guards + counts.witches + counts.hunters + counts.villagers;
}

export const optionsSchema = z
  .strictObject({
    werewolves: z.int().min(1).max(5).default(2).describe("Werewolves at the table."),
    seers: z.int().min(0).max(1).default(1).describe("Seers, who learn one player's camp each night."),
    guards: z.int().min(0).max(1).default(1).describe("Guards, who shield one player each night."),
    witches: z.int().min(0).max(1).default(0).describe("Witches, who have one antidote and one poison."),
    hunters: z.int().min(0).max(1).default(0).describe("Hunters, who may shoot a player as they die."),
    villagers: z.int().min(0).max(12).default(3).describe("Villagers with no power."),
    sheriff: z.boolean().default(true).describe("Whether a sheriff is elected."),
    talkRounds: z.int().min(1).max(5).default(1).describe("Turns that each player gets in a day's talk."),
    maxUtterances: z.int().min(1).max(8).default(5).describe("The most utterances in one turn."),
    revealRoles: z.boolean().default(true).describe("Whether a dead player's role is shown."),
    maxDays: z.int().min(1).max(30).default(10).describe("Days after which the game ends with no winner."),
    freeSpeech: z.boolean().default(false).describe("Whether a turn is one message, with no predicates."),
    packLeader: z.boolean().default(false).describe("Whether one wolf decides the victim, after the others propose."),
    guardMayRepeat: z.boolean().default(false).describe("Whether the guard may shield a player two nights running."),
    tieByLot: z.boolean().default(false).describe("Whether a lot settles a tied execution, with no revote."),
  })
  .refine((options) => villageOf(options) > options.werewolves + 1, {
    message: "the village needs at least two more players than the wolves, or the game can end before its first day",
  });

export type Options = z.infer<typeof optionsSchema>;

export const PRESETS: Readonly<Record<string, Partial<Options>>> = {
  "nine-seat": { werewolves: 3, guards: 0, witches: 1, hunters: 1 },
  stackelberg: { sheriff: false, freeSpeech: true, packLeader: true, guardMayRepeat: true, tieByLot: true },
};

export function deckOf(options: Options): Role[] {
  const counts = {
    werewolf: options.werewolves,
    seer: options.seers,
    guard: options.guards,
    witch: options.witches,
    hunter: options.hunters,
    villager: options.villagers,
  };
  const deck: Role[] = [];
  for (const role of ROLES) for (let card = 0; card < counts[role]; card++) deck.push(role);
  return deck;
}

export function seatsOf(options: Options): string[] {
  return numberedSeats(deckOf(options).length);
}

export function campOf(role: string): Camp {
  return role === "werewolf" ? "wolves" : "village";
}

export function withArticle(role: string): string {
  return `${role === "werewolf" || role === "villager" ? "a" : "the"} ${role}`;
}
