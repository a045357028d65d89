import { type Locate, parseInput, refuse } from "@ceteris/input";
import { z } from "zod";
import { type Player, Recorder, type Recording, type Seated } from "./recorder";
import type { JsonFile } from "./source";
import { attack, divine, proposeAttack, protect, voteAgainst } from "./village";

const ABSTAIN = "-1";

const episodeSchema = z.object({
  info: z.object({
    MODERATOR_OBSERVATION: z.array(z.array(z.object({ data_type: z.string(), json_str: z.string() }))),
    GAME_END: z
      .object({
        winner_team: z.enum(["Villagers", "Werewolves"]).nullish(),
        terminated_with_agent_error: z.boolean().nullish(),
        all_players_and_role: z.record(z.string(), z.string()).optional(),
        all_players: z
          .array(z.object({ id: z.string(), agent: z.object({ display_name: z.string().nullish() }).nullish() }))
          .default([]),
      })
      .nullish(),
  }),
});

const eventSchema = z.object({
  event_name: z.string().optional(),
  day: z.int().min(0).max(9999),
  public: z.boolean(),
  visible_to: z.array(z.string()).default([]),
  data: z.unknown(),
});

const text = z.string();
const maybe = z.string().nullish();
const aimed = z.object({ actor_id: text, target_id: text, reasoning: maybe });

type Ending = z.output<typeof episodeSchema>["info"]["GAME_END"];

interface Entry extends z.output<typeof eventSchema> {
  type: string;
  /** The entry's data, which must fit the schema. */
  read<T>(schema: z.ZodType<T>): T;
  fault(cause: string): never;
}

export function isKaggle(value: object): boolean {
  const { info } = value as { info?: object | null };
  return typeof info === "object" && info !== null && "MODERATOR_OBSERVATION" in info;
}

/** Each event is JSON within a string. */
function entryOf(type: string, json: string, locate: Locate, path: PropertyKey[]): Entry {
  const fault = (cause: string): never => refuse(locate, path, cause);
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    fault("this event is not valid JSON.");
  }
  const event = parseInput(eventSchema, value, locate, path);
  return { ...event, type, fault, read: (schema) => parseInput(schema, event.data, locate, [...path, "data"]) };
}

/** Not from the configuration, which is written before names and roles are shuffled. A crashed game has no ending. */
function playersOf(entries: readonly Entry[], ending: Ending): Player[] {
  const dealt = entries
    .filter(({ type }) => type === "GameStartRoleDataEntry")
    .map((entry) => entry.read(z.object({ player_id: text, role: text })))
    .map(({ player_id, role }) => [player_id, role] as const);
  const roles = new Map([...dealt, ...Object.entries(ending?.all_players_and_role ?? {})]);
  return [...roles].map(([name, role]) => ({
    name,
    role: role.toLowerCase(),
    camp: role === "Werewolf" ? "wolves" : "village",
    playedBy: ending?.all_players.find(({ id }) => id === name)?.agent?.display_name ?? undefined,
  }));
}

/** Goes by the type of an entry's data, since a player's raw action is logged too, under the same event name. */
function record(game: Recorder, entry: Entry): void {
  const { type, day, read, fault } = entry;
  const player = (name: string): Seated => game.named(name, fault);
  const target = (name: string | null | undefined): Seated | null => (name && name !== ABSTAIN ? player(name) : null);
  game.enter(day, type === "ChatDataEntry" ? "talk" : type.startsWith("DayExile") ? "vote" : "night");
  if (type === "ChatDataEntry") {
    const { actor_id, message, reasoning } = read(z.object({ actor_id: text, message: text, reasoning: maybe }));
    game.say(player(actor_id), message, entry.public ? "all" : entry.visible_to.map(player), reasoning);
  } else if (type === "DayExileVoteDataEntry") {
    const { actor_id, target_id, reasoning } = read(aimed);
    voteAgainst(game, player(actor_id), target(target_id), reasoning);
  } else if (type === "DayExileElectedDataEntry") {
    const data = read(z.object({ elected_player_id: text, elected_player_role_name: maybe }));
    game.remove(player(data.elected_player_id), "executed", Boolean(data.elected_player_role_name));
  } else if (type === "WerewolfNightVoteDataEntry") {
    const { actor_id, target_id } = read(aimed);
    proposeAttack(game, player(actor_id), target(target_id));
  } else if (type === "WerewolfNightEliminationElectedDataEntry") {
    attack(game, target(read(z.object({ elected_target_player_id: maybe })).elected_target_player_id));
  } else if (type === "WerewolfNightEliminationDataEntry") {
    const data = read(z.object({ eliminated_player_id: text, eliminated_player_role_name: maybe }));
    game.remove(player(data.eliminated_player_id), "killed", Boolean(data.eliminated_player_role_name));
  } else if (type === "DoctorHealActionDataEntry") {
    const { actor_id, target_id } = read(aimed);
    // The moderator logs a choice before checking it, so a model may have named nobody at the table.
    const saved = game.players.find(({ name }) => name === target_id);
    if (saved) protect(game, player(actor_id), saved);
  } else if (type === "SeerInspectResultDataEntry") {
    const { actor_id, target_id, role, team } = read(aimed.extend({ role: maybe, team: maybe }));
    divine(game, player(actor_id), player(target_id), (role ?? team ?? "nothing").toLowerCase());
  }
}

export function readKaggle({ value, locate }: JsonFile): Recording {
  const { MODERATOR_OBSERVATION: batches, GAME_END: ending } = parseInput(episodeSchema, value, locate).info;
  const above = ["info", "MODERATOR_OBSERVATION"];
  const entries = batches.flatMap((batch, step) =>
    batch.map(({ data_type, json_str }, index) =>
      entryOf(data_type, json_str, locate, [...above, step, index, "json_str"]),
    ),
  );
  const game = new Recorder(playersOf(entries, ending), "werewolf", (cause) => refuse(locate, above, cause));
  // A vote that the moderator refused is logged as an error, with the data of a vote.
  for (const entry of entries) if (entry.event_name !== "error") record(game, entry);
  if (ending?.terminated_with_agent_error) return game.close(null, "An agent's error ended this episode.");
  const winner = ending?.winner_team;
  return game.close(winner ? (winner === "Villagers" ? "village" : "wolves") : null);
}
