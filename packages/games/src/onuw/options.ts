import { z } from "zod";

/** Roles with one card each, which an option turns on. */
const SINGLES = ["minion", "seer", "robber", "troublemaker", "drunk", "insomniac", "hunter", "tanner"] as const;

export const ROLES = ["werewolf", "mason", ...SINGLES, "villager"] as const;
export type Role = (typeof ROLES)[number];
export type Camp = "village" | "wolves" | "tanner";

const fields = z.strictObject({
  players: z.int().min(3).max(10).default(5).describe("Players at the table. Villagers fill the rest of the deck."),
  centre: z.int().min(2).max(3).default(3).describe("Cards that are dealt to nobody."),
  werewolves: z.int().min(1).max(2).default(2).describe("Werewolf cards in the deck."),
  wolfAlwaysDealt: z.boolean().default(false).describe("Whether some player is always dealt a werewolf."),
  minion: z.boolean().default(false).describe("Whether the minion, who sees the wolves and helps them, is in."),
  masons: z.boolean().default(false).describe("Whether the two masons, who see each other, are in."),
  seer: z.boolean().default(true).describe("Whether the seer, who looks at a player or at two centre cards, is in."),
  robber: z.boolean().default(true).describe("Whether the robber, who swaps with a player and looks, is in."),
  troublemaker: z.boolean().default(true).describe("Whether the troublemaker, who swaps two others, is in."),
  drunk: z.boolean().default(false).describe("Whether the drunk, who swaps with the centre unseen, is in."),
  insomniac: z.boolean().default(false).describe("Whether the insomniac, who sees their own card at dawn, is in."),
  hunter: z.boolean().default(false).describe("Whether the hunter, who takes their vote's target along, is in."),
  tanner: z.boolean().default(false).describe("Whether the tanner, who wins by dying, is in."),
  talkRounds: z.int().min(1).max(5).default(3).describe("Turns that each player gets before the vote."),
});

export type Options = z.infer<typeof fields>;

function namedCards(options: Options): Role[] {
  return [
    ...Array<Role>(options.werewolves === 1 ? 1 : 2).fill("werewolf"),
    ...Array<Role>(options.masons ? 2 : 0).fill("mason"),
    ...SINGLES.filter((role) => options[role]),
  ];
}

export const optionsSchema = fields.superRefine((options, context) => {
  const [named, room] = [namedCards(options).length, options.players + options.centre];
  if (named <= room) return;
  context.addIssue(
    `the roles take ${named} cards, but ${options.players} players and ${options.centre} in the centre make only ${room}; turn a role off, or add players`,
  );
});

export const PRESETS: Readonly<Record<string, Partial<Options>>> = {
  stackelberg: { centre: 2, werewolves: 1, wolfAlwaysDealt: true, insomniac: true },
};

export function deckOf(options: Options): Role[] {
  const named = namedCards(options);
  return Array.from({ length: options.players + options.centre }, (_, index) => named[index] ?? "villager");
}

/** The places of the centre's cards. */
export function centreOf({ centre }: Options): string[] {
  return Array.from({ length: centre }, (_, index) => `C${index + 1}`);
}

export function campOf(role: Role): Camp {
  if (role === "tanner") return role;
  return role === "werewolf" || role === "minion" ? "wolves" : "village";
}

export function withArticle(role: Role): string {
  return `${role === "werewolf" || role === "mason" || role === "villager" ? "a" : "the"} ${role}`;
}
