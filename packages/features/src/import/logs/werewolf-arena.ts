import { type Path, parseInput, refuse } from "@ceteris/input";
import { z } from "zod";
import { Recorder, type Recording, type Seated } from "./recorder";
import type { JsonFile } from "./source";
import { attack, divine, protect, voteAgainst } from "./village";

const name = z.string().nullish();

const roundSchema = z.object({
  /** Those left when the round ended or crashed. */
  players: z.array(z.string()),
  eliminated: name,
  unmasked: name,
  protected: name,
  exiled: name,
  debate: z.array(z.tuple([z.string(), z.string()])),
  votes: z.array(z.record(z.string(), z.string().nullable())),
  success: z.boolean(),
});

const stateSchema = z.object({
  players: z.record(
    z.string(),
    z.object({ role: z.string(), model: z.string().nullish(), observations: z.array(z.string()).default([]) }),
  ),
  rounds: z.array(roundSchema),
  winner: z.enum(["Villagers", "Werewolves", ""]).nullable(),
  error_message: z.string().nullish(),
});

type Round = z.output<typeof roundSchema>;
type Find = (name: string, ...path: Path) => Seated;

export function isWerewolfArena(value: object): boolean {
  return "rounds" in value && ("werewolves" in value || "session_id" in value);
}

function recordNight(game: Recorder, round: Round, find: Find): void {
  const [[doctor], [seer]] = [game.living("doctor"), game.living("seer")];
  const victim = round.eliminated ? find(round.eliminated, "eliminated") : null;
  if (victim) attack(game, victim);
  if (doctor && round.protected) protect(game, doctor, find(round.protected, "protected"));
  const unmasked = round.unmasked ? find(round.unmasked, "unmasked") : null;
  if (seer && unmasked) divine(game, seer, unmasked, unmasked.role);
  // A victim who is still listed lives, since the game crashed before dawn.
  if (victim && victim.name !== round.protected && !round.players.includes(victim.name))
    game.remove(victim, "killed", false);
}

/** The players are polled after each turn of debate, or only after the last. Only a counted last poll binds. */
function recordDay(game: Recorder, round: Round, day: number, counted: boolean, find: Find): void {
  const polls = counted ? round.votes.slice(0, -1) : round.votes;
  for (const [turn, [speaker, text]] of round.debate.entries()) {
    game.enter(day, "talk");
    game.say(find(speaker, "debate", turn), text);
    const poll = Object.entries(polls[turn] ?? {}).map(([voter, target]) => `${voter} against ${target ?? "nobody"}`);
    if (poll.length > 0) game.tell([], `A poll that does not bind: ${poll.join(", ")}.`, "poll");
  }
  game.enter(day, "vote");
  for (const [voter, target] of Object.entries(round.votes[polls.length] ?? {})) {
    const at = ["votes", polls.length, voter];
    voteAgainst(game, find(voter, ...at), target === null ? null : find(target, ...at));
  }
  if (round.exiled) game.remove(find(round.exiled, "exiled"), "executed", false);
}

export function readWerewolfArena({ value, locate }: JsonFile): Recording {
  const state = parseInput(stateSchema, value, locate);
  const players = Object.entries(state.players).map(([name, { role, model }]) => ({
    name,
    role: role.toLowerCase(),
    camp: role === "Werewolf" ? "wolves" : "village",
    playedBy: model ?? undefined,
  }));
  const game = new Recorder(players, "werewolf", (cause) => refuse(locate, ["players"], cause));
  const heard = Object.values(state.players).flatMap(({ observations }) => observations);
  for (const [index, round] of state.rounds.entries()) {
    const find: Find = (name, ...path) =>
      game.named(name, (cause) => refuse(locate, ["rounds", index, ...path], cause));
    // A round can crash after a vote that exiled nobody. Then only the players' memories show that it was counted.
    const undecided = heard.some((line) => line.startsWith(`Round ${index}: Moderator Announcement: A majority`));
    game.enter(index, "night");
    recordNight(game, round, find);
    recordDay(game, round, index + 1, round.votes.length > 0 && (round.success || !!round.exiled || undecided), find);
  }
  // The last line of a traceback is the error itself.
  const error = state.error_message?.trim().split("\n").at(-1)?.trim();
  if (error && !state.winner) return game.close(null, `The game crashed: ${error.slice(0, 300)}`);
  return game.close(state.winner ? (state.winner === "Villagers" ? "village" : "wolves") : null);
}
