import { quote } from "@ceteris/input";
import { type Fault, type Player, Recorder, type Recording, type Seated } from "./recorder";
import { type Line, type LogFile, linesOf } from "./source";
import { attack, divine, proposeAttack, protect, voteAgainst } from "./village";

/** What follows `day,type,` in each type of line. Nothing is quoted, so a text runs to the end of the line. */
const FIELDS = {
  status: [/^(\d+),([A-Z]+),(?:ALIVE|DEAD|),([^,]*)(?:,(.*))?$/s, "index,role,state,name"],
  talk: [/^\d+,\d+,(\d+),(.*)$/s, "index,turn,speaker,text"],
  whisper: [/^\d+,\d+,(\d+),(.*)$/s, "index,turn,speaker,text"],
  vote: [/^(\d+),(\d+)$/, "voter,target"],
  attackVote: [/^(\d+),(\d+)$/, "voter,target"],
  execute: [/^(\d+),([A-Z]+)$/, "target,role"],
  divine: [/^(\d+),(\d+),([A-Z]+)$/, "seer,target,species"],
  guard: [/^(\d+),(\d+),([A-Z]+)$/, "guard,target,role"],
  attack: [/^(-1|\d+),(true|false)$/, "target,true or false"],
  result: [/^\d+,\d+,(VILLAGER|WEREWOLF|NONE)$/, "humans,werewolves,winner"],
} as const;

const CAMPS = new Map([
  ...["VILLAGER", "SEER", "MEDIUM", "BODYGUARD", "FREEMASON"].map((role) => [role, "village"] as const),
  ...["WEREWOLF", "POSSESSED"].map((role) => [role, "wolves"] as const),
]);

const NOT_SPEECH = ["Over", "Skip", "ForceSkip"];
/** Later servers end every message with its Unix time. */
const STAMP = /,\d{10}$/;
const STATELESS = /^\d+,status,\d+,[A-Z]+,,/;

interface Entry {
  day: number;
  type: keyof typeof FIELDS;
  fields: [string, string, string, string | undefined];
  fault: Fault;
}

export function isAiwolf(text: string): boolean {
  return /^[ \t]*\d+,(?:status,\d+,[A-Z]+|talk,\d+,\d+),/m.test(text);
}

function entryOf({ text, fault }: Line): Entry {
  const [, day, type = "", rest = ""] =
    /^(\d{1,4}),(\w+),(.*)$/s.exec(text) ?? fault(`expected "day,type,…", and found ${quote(text)}.`);
  if (!Object.hasOwn(FIELDS, type))
    fault(`there is no type of line ${quote(type)}. The types are: ${Object.keys(FIELDS).join(", ")}.`);
  const [pattern, shape] = FIELDS[type as Entry["type"]];
  const [, ...fields] = pattern.exec(rest) ?? fault(`expected "day,${type},${shape}", and found ${quote(text)}.`);
  return { day: Number(day), type, fields, fault } as Entry;
}

function playerOf({ fields: [index, role, team, name], fault }: Entry, place: number): Player {
  if (Number(index) !== place + 1) fault(`expected the status of player ${place + 1}, and found player ${index}.`);
  return {
    // With no name of its own, this is what the others call a player.
    name: name || `Agent[${index.padStart(2, "0")}]`,
    role: role.toLowerCase(),
    camp: CAMPS.get(role) ?? fault(`there is no role ${quote(role)}. The roles are: ${[...CAMPS.keys()].join(", ")}.`),
    playedBy: team,
  };
}

function record(game: Recorder, { day, type, fields: [first, second, third], fault }: Entry, stamped: boolean): void {
  const player = (index: string): Seated => game.players[Number(index) - 1] ?? fault(`there is no player ${index}.`);
  game.enter(day, type === "talk" ? "talk" : type === "vote" || type === "execute" ? "vote" : "night");
  if (type === "talk" || type === "whisper") {
    const [speaker, text] = [player(first), stamped ? second.replace(STAMP, "") : second];
    if (!NOT_SPEECH.includes(text.trim())) game.say(speaker, text, type === "talk" ? "all" : game.living("werewolf"));
  }
  if (type === "status") player(first);
  if (type === "vote") voteAgainst(game, player(first), player(second));
  if (type === "execute") game.remove(player(first), "executed", false);
  if (type === "divine") divine(game, player(first), player(second), third.toLowerCase());
  if (type === "guard") protect(game, player(first), player(second));
  if (type === "attackVote") proposeAttack(game, player(first), player(second));
  if (type === "attack") {
    const target = first === "-1" ? null : player(first);
    attack(game, target);
    if (target && second === "true") game.remove(target, "killed", false);
  }
}

export function readAiwolf(file: LogFile): Recording {
  const lines = linesOf(file);
  const entries = lines.map(entryOf);
  const [opening] = entries as [Entry];
  if (opening.type !== "status") opening.fault("a log must begin with the status of each player.");
  const dealt = entries.findIndex(({ type, day }) => type !== "status" || day !== opening.day);
  const game = new Recorder(entries.slice(0, dealt < 0 ? undefined : dealt).map(playerOf), "werewolf", opening.fault);
  const messages = entries.filter(({ type }) => type === "talk" || type === "whisper");
  const bare = messages.filter(({ fields }) => !STAMP.test(fields[1]));
  const stamped = 2 * bare.length < messages.length;
  if (stamped) bare[0]?.fault("this message lacks the time that ends the others, so the line was cut short.");
  for (const [index, entry] of entries.entries()) {
    const before = entries[index - 1] ?? entry;
    if (index > 0 && (before.type === "result" || entry.day < before.day))
      entry.fault("this comes after a later day or the result. A file holds one game, in the order of play.");
    record(game, entry, stamped);
  }
  const stateless = lines.filter(({ text }) => STATELESS.test(text)).length;
  if (stateless > 0)
    game.note(`${stateless} of its status lines lack ALIVE or DEAD. Who is out is read from executions and attacks.`);
  const { type, fields } = entries.at(-1) as Entry;
  if (type !== "result") return game.close(null);
  return game.close(CAMPS.get(fields[0]) ?? null, "The server stopped this game before either side had won.");
}
