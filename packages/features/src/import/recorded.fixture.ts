import { checkStudy, replayUnit, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { readLog } from "./logs/read-logs";

/** `files` holds each file's text by its path. */
export function recordingOf(files) {
  const logged = readLog(Object.entries(files).map(([path, text]) => ({ path, text })));
  const { seats, events, result } = logged.transcript;
  const { game, format, notes } = logged;
  return { game, format, notes, seats, events, winners: result?.winners ?? [] };
}

export function studyOf(items, more = {}) {
  const arms = [{ name: "frank", prefix: "Frankly, " }];
  return checkStudy({ name: "heard", baseline: "import:logs", arms, recorded: { items }, ...more });
}

/** Each unit of a game, with the prompt that each listener gets in one arm. */
export async function hearings(spec, arm = "control", number = 1) {
  const { baseline, units } = await simulateGame(spec, number, simulatedAskers(1, 0));
  const heard = [];
  for (const unit of units) {
    const prompts = {};
    const askers = simulatedAskers(1, 0, ({ place, messages }) => {
      if (!place.path.startsWith("rewrite/")) prompts[place.seat] = messages.flatMap(({ parts }) => parts).join("\n");
    });
    const { outcomes } = await replayUnit(spec, number, baseline, unit, { arm, replicate: 0 }, askers);
    heard.push({ ...unit, prompts, outcomes });
  }
  return heard;
}

const ROLES = { Ann: "VILLAGER", Bo: "WEREWOLF", Cy: "SEER", Di: "MEDIUM", Ed: "WEREWOLF", Flo: "VILLAGER" };

/** An AIWolf log of six players, and then these lines. */
export function wolfLog(lines, roles = ROLES) {
  const dealt = Object.entries(roles).map(([name, role], index) => `0,status,${index + 1},${role},ALIVE,team,${name}`);
  return `${[...dealt, ...lines].join("\n")}\n`;
}

/** One day of talk, of which each number gives another game. */
export function talkativeLog(number) {
  return wolfLog([
    `1,talk,0,0,1,I really want an explanation from Bo, because the story in game ${number} is strange.`,
    "1,talk,1,0,2,Ann said that very quickly, but I need evidence for this decision.",
    "1,talk,2,0,3,The information so far is useful, and Ed is really quiet.",
    "1,vote,1,2",
    "1,execute,2,WEREWOLF",
  ]);
}
