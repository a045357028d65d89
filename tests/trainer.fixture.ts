import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Speaks the trainer's lines in place of Python: it trains nothing, and its candidates are fixed edits of the base. */
const TRAINER = `#!${process.execPath}
const lines = require("node:readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value);
const ask = (ask, request) => (console.log(JSON.stringify({ ask, ...request })), read());
read().then(async () => {
  const result = [];
  for (const [turn, { heldOut, base, target }] of (await ask("turns")).entries()) {
    const texts = [base, "Friends: " + base, target.wanted[0] ?? "Hm."];
    const rewards = await ask("rewards", { turn, candidates: texts });
    const [baseReward, untrained, trained] = texts.map((text, at) => at ? [{ text, reward: rewards[at] }] : rewards[0]);
    if (heldOut) result.push({ turn, baseReward, untrained, trained });
    else await ask("groups", { groups: [{ turn, baseReward, candidates: trained }] });
  }
  await ask("finish", { result });
});`;

/** Writes that program to a folder, and gives the setting that points at it. */
export function standInTrainer(folder) {
  const path = join(folder, "trainer.cjs");
  writeFileSync(path, TRAINER, { mode: 0o755 });
  return { CETERIS_PYTHON: path };
}

export const REFINER_RECIPE = {
  method: "refiner",
  model: "any",
  game: "onuw",
  options: { talkRounds: 1 },
  collect: { games: 2, heldOutGames: 2, turnsPerGame: 1 },
  measurer: { model: "sim/fair", served: true },
  turnsPerStep: 1,
};
