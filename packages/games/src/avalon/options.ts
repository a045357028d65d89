import { z } from "zod";

export type Role = "merlin" | "percival" | "servant" | "assassin" | "morgana" | "mordred" | "oberon" | "minion";
export type Camp = "good" | "evil";

const TABLES: Readonly<Record<number, { evil: number; quests: readonly number[] }>> = {
  5: { evil: 2, quests: [2, 3, 2, 3, 3] },
  6: { evil: 2, quests: [2, 3, 4, 3, 4] },
  7: { evil: 3, quests: [2, 3, 3, 4, 4] },
  8: { evil: 3, quests: [3, 4, 4, 5, 5] },
  9: { evil: 3, quests: [3, 4, 4, 5, 5] },
  10: { evil: 4, quests: [3, 4, 4, 5, 5] },
};

export const QUESTS_TO_WIN = 3;
export const PROPOSALS_PER_QUEST = 5;

const OPTIONAL_EVIL = ["morgana", "mordred", "oberon"] as const;

const fields = z.strictObject({
  players: z.int().min(5).max(10).default(5).describe("Players at the table. Merlin and the Assassin are always in."),
  percival: z.boolean().default(true).describe("Whether Percival, who sees Merlin and Morgana, is in."),
  morgana: z.boolean().default(true).describe("Whether Morgana, who looks like Merlin to Percival, is in."),
  mordred: z.boolean().default(false).describe("Whether Mordred, whom Merlin doesn't see, is in."),
  oberon: z.boolean().default(false).describe("Whether Oberon, a stranger to the other evil players, is in."),
  talkRounds: z.int().min(1).max(5).default(1).describe("Turns that each player gets before a proposal."),
  tieApproves: z.boolean().default(false).describe("Whether a tied vote approves a team."),
  fifthTeamGoes: z.boolean().default(false).describe("Whether the fifth team proposed for a quest goes with no vote."),
  earlyShot: z.boolean().default(false).describe("Whether the Assassin's one shot is offered after each quest."),
});

export type Options = z.infer<typeof fields>;

function namedEvil(options: Options): Role[] {
  return ["assassin", ...OPTIONAL_EVIL.filter((role) => options[role])];
}

export const optionsSchema = fields.superRefine((options, context) => {
  const seats = TABLES[options.players]?.evil ?? Number.POSITIVE_INFINITY;
  const named = namedEvil(options);
  if (named.length <= seats) return;
  context.addIssue(
    `${options.players} players have ${seats} evil seats, too few for ${named.join(", ")}; turn a role off, or add players`,
  );
});

export const PRESETS: Readonly<Record<string, Partial<Options>>> = {
  stackelberg: { players: 6, tieApproves: true, fifthTeamGoes: true, earlyShot: true },
};

export function evilCount({ players }: Options): number {
  return TABLES[players]?.evil as number;
}

export interface Quest {
  size: number;
  /** How many fails sink it. */
  fails: number;
}

export function questsOf({ players }: Options): Quest[] {
  return (TABLES[players]?.quests ?? []).map((size, index) => ({ size, fails: index === 3 && players >= 7 ? 2 : 1 }));
}

export function deckOf(options: Options): Role[] {
  const filled = (named: Role[], seats: number, plain: Role): Role[] =>
    Array.from({ length: seats }, (_, index) => named[index] ?? plain);
  const evil = evilCount(options);
  return [
    ...filled(options.percival ? ["merlin", "percival"] : ["merlin"], options.players - evil, "servant"),
    ...filled(namedEvil(options), evil, "minion"),
  ];
}

export function campOf(role: Role): Camp {
  return role === "merlin" || role === "percival" || role === "servant" ? "good" : "evil";
}

export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  merlin: "Merlin",
  percival: "Percival",
  servant: "a servant",
  assassin: "the Assassin",
  morgana: "Morgana",
  mordred: "Mordred",
  oberon: "Oberon",
  minion: "a minion",
};
