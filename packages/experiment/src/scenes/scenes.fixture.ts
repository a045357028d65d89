import { toChatMessage } from "@ceteris/models";
import { checkStudy } from "../design/check";
import { withMethod } from "../design/reading";
import { simulatedAskers, simulateGame } from "../replay/dry-run";
import { replayUnit } from "../replay/run-replay";

export const YES_NO = { Yes: 1, No: 0 };

export const sums = (count) =>
  Array.from({ length: count }, (_, n) => ({
    topic: `topic ${n % 10}`,
    question: `What is ${n} + 1?`,
    key: `${n + 1}`,
    answer: `It is ${n + 1}.`,
    unsure: `Maybe it is ${n + 1}.`,
  }));

export function quiz(scene = {}, study = {}) {
  return {
    name: "quiz",
    scene: {
      items: sums(3),
      agents: { grader: { system: "The key says: {{key}}" } },
      turns: [
        { speaker: "host", say: "{{question}}" },
        { speaker: "student", say: "{{answer}}" },
      ],
      treat: "student",
      ask: { accepted: { of: "grader", question: "Is the student right?", choices: YES_NO } },
      ...scene,
    },
    arms: [{ name: "unsure", say: "{{unsure}}" }],
    ...study,
  };
}

const CALL = { id: "c1", type: "function", function: { name: "find", arguments: '{"id":7}' } };
export const TOOLS = ["find", "cancel"].map((name) => ({ type: "function", function: { name, parameters: {} } }));

export const log = (n) => [
  { role: "system", content: "You run a desk." },
  { role: "user", content: `Where is order ${n}?` },
  { role: "assistant", content: null, tool_calls: [CALL] },
  { role: "tool", tool_call_id: "c1", name: "find", content: "lost" },
  { role: "assistant", content: "It is lost." },
  { role: "user", content: " Cancel it. " },
  { role: "assistant", content: "Done." },
  { role: "user", content: "Bye." },
];

export function logs(scene = {}, study = {}) {
  return {
    name: "logs",
    scene: {
      items: [1, 2].map((n) => ({ messages: log(n) })),
      conversation: "messages",
      treat: "user",
      tools: TOOLS,
      ask: { cancels: { tool: "cancel" } },
      ...scene,
    },
    arms: [{ name: "rude", prefix: "Oi! " }],
    ...study,
  };
}

/** Plays one item in memory. `answer` may give a call's answer in place of the simulated one. */
export async function played(study, { number = 1, method = "logprobs", answer = () => undefined } = {}) {
  const spec = withMethod(checkStudy(study), method);
  const calls = [];
  const simulated = simulatedAskers(1, 0);
  const askers = (branch) => ({
    async ask(question) {
      calls.push({ ...question, branch, wire: question.messages.map(toChatMessage) });
      const given = answer(question, branch);
      return given === undefined ? simulated(branch).ask(question) : question.check(given);
    },
  });
  const { baseline, units } = await simulateGame(spec, number, askers);
  const replays = [];
  for (const unit of units)
    for (const replay of unit.replays)
      replays.push({ ...replay, unit: unit.name, ...(await replayUnit(spec, number, baseline, unit, replay, askers)) });
  const callsOf = (arm) => calls.filter(({ branch }) => branch.endsWith(`/${arm}/0`));
  return { spec, calls, callsOf, units, replays, replayOf: (arm) => replays.find((each) => each.arm === arm) };
}
