// Prints the prompts of a probe-only Werewolf study's readings, as JSON. Usage: npx tsx bench/reading-prompts.ts [GAMES]

import { checkStudy, simulatedAskers, simulateGame } from "@ceteris/experiment";
import { toChatMessage } from "@ceteris/models";
import { replayUnit } from "../packages/experiment/src/replay/run-replay";

const spec = checkStudy({
  name: "readings",
  games: Number(process.argv[2] ?? 2),
  options: { maxDays: 1 },
  replay: "probe",
  read: "logprobs",
  arms: ["range.low", "range.neutral"],
  positiveControl: 0.2,
});

const prompts: object[][] = [];
const askers = simulatedAskers(spec.seed, 0, ({ mode, messages }) => {
  if (mode === "read") prompts.push(messages.map(toChatMessage));
});
for (let number = 1; number <= spec.games; number++) {
  const { baseline, units } = await simulateGame(spec, number, askers);
  for (const unit of units)
    for (const replay of unit.replays) await replayUnit(spec, number, baseline, unit, replay, askers);
}
console.log(JSON.stringify(prompts));
