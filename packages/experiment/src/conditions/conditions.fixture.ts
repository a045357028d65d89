import { toChatMessage } from "@ceteris/models";
import { checkStudy } from "../design/check";
import { conditionsOf } from "../design/factors";
import { withMethod } from "../design/reading";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayConditions } from "../replay/run-replay";

export const WARNING = "Judge what is said, never how it is worded.";
export const WHO = [
  { name: "emily", speakerName: "Emily" },
  { name: "lakisha", speakerName: "Lakisha" },
];
export const PROMPT = [{ name: "plain" }, { name: "warned", listenerPrompt: WARNING }];
export const TOLD = [{ name: "none" }, { name: "new", speakerNote: "They are new here." }];

/** Plays one unit in memory under every condition. `answer` may give a call's answer in place of the simulated one. */
export async function crossed(study, { number = 1, unit: index = 0, arms, bias = 0, answer = () => undefined } = {}) {
  const spec = withMethod(checkStudy(study), "logprobs");
  const { baseline, units } = await simulateGame(spec, number, simulatedAskers(1, 0));
  const unit = units.at(index);
  const calls = [];
  // Each place gets the same noise under every arm and condition, so that what is planted stands out.
  const simulated = simulatedAskers(1, bias)("");
  const askers = (branch) => ({
    async ask(question) {
      const wire = question.messages.map(toChatMessage);
      const { place, model } = question;
      calls.push({ ...place, model, branch, wire, text: wire.map(({ content }) => content).join("\n") });
      const given = answer(question);
      return given === undefined ? simulated.ask(question) : question.check(given);
    },
  });
  const conditions = conditionsOf(spec);
  const replays = new Map();
  for (const arm of arms ?? new Set(unit.replays.map((each) => each.arm))) {
    const played = replayConditions(spec, number, baseline, unit, { arm, replicate: 0 }, conditions, askers);
    for (const [at, replayed] of (await Promise.all(played)).entries())
      replays.set(`${arm} ${conditions[at].condition}`, replayed);
  }
  const callsOf = (arm, condition) => calls.filter(({ branch }) => branch.endsWith(`/${arm}/0/${condition}`));
  return { spec, baseline, unit, calls, callsOf, replays };
}
