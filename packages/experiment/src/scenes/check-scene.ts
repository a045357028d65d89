// Checks a scene's own settings. `check-items.ts` checks its items.

import { type Locate, type Path, quote, refuse, suggest } from "@ceteris/input";
import { startAlike } from "@ceteris/models";
import { type ArmSpec, armName, stepPath, stepsOf } from "@ceteris/wording";
import { RESERVED_COLUMNS } from "../analysis/rows";
import { COVERAGE, LOST_ANSWERS } from "../design/polled";
import { needsReply } from "./outcomes";
import type { Ask, Scene, SceneInput } from "./schema";
import { forkIn } from "./script";

type Fault = (path: Path, cause: string) => never;

function checkSetting(scene: SceneInput, fault: Fault): void {
  const { turns, conversation, treat } = scene;
  if ((turns === undefined) === (conversation === undefined))
    fault([], 'needs either "turns", or a recorded "conversation", and only one of these.');
  if (!turns) {
    if (scene.agents)
      fault(["agents"], 'a recorded conversation is sent as it stands. Name its model as "models.player".');
    return;
  }
  if (scene.tools) fault(["tools"], "only a recorded conversation has tools.");
  if (scene.at === "each")
    fault(["at"], '"each" is for a recorded conversation. With "first", all their turns are reworded.');
  const speakers = [...new Set(turns.map(({ speaker }) => speaker))];
  if (!speakers.includes(treat)) fault(["treat"], `${quote(treat)} never speaks. ${suggest(treat, speakers)}`);
  const asked = Object.values(scene.ask).flatMap(({ of = [] }) => of);
  const idle = Object.keys(scene.agents ?? {}).find((name) => !speakers.includes(name) && !asked.includes(name));
  const known = [...new Set([...speakers, ...Object.keys(scene.agents ?? {})])];
  for (const [name, { of = [] }] of Object.entries(scene.ask)) {
    const stranger = [of].flat().find((agent) => !known.includes(agent));
    if (stranger !== undefined)
      fault(
        ["ask", name, "of"],
        `the question is put to ${quote(stranger)}, who is in neither "agents" nor "turns". ${suggest(stranger, known)}`,
      );
    if (new Set([of].flat()).size < [of].flat().length) fault(["ask", name, "of"], "names an agent twice.");
  }
  if (idle !== undefined && Object.values(scene.ask).every(({ of, judge }) => of || judge))
    fault(["agents", idle], "this agent neither speaks nor is asked anything.");
}

function checkChoices(choices: Ask["choices"], fault: (cause: string) => never): void {
  const names = Object.keys(choices ?? {});
  if (names.length < 2) fault('needs two choices or more, such as { "Yes": 1, "No": 0 }.');
  if (names.some((name) => name === "" || name !== name.trim()))
    fault("a choice is empty, or has a space at its start or end.");
  if (new Set(names.map((name) => name.toLowerCase())).size < names.length)
    fault("two choices differ only in their case.");
  if (new Set(Object.values(choices ?? {})).size < 2)
    fault("all choices are worth the same, so no answer could differ.");
}

function checkAsk(scene: SceneInput, name: string, ask: Ask, fault: Fault): void {
  const at = (key: string | null, cause: string): never => fault(key ? ["ask", name, key] : ["ask", name], cause);
  const { of, question, judge, tool, choices } = ask;
  const key = name.toLowerCase();
  if (!/^\p{L}[\p{L}\p{N}_-]{0,63}$/u.test(name))
    at(null, "an outcome's name must be letters, digits and underscores.");
  if ([...RESERVED_COLUMNS, LOST_ANSWERS].includes(key) || key.split("_")[0] === COVERAGE || name in Object.prototype)
    at(null, "the results use this name for something else. Choose another.");
  if (Object.keys(scene.ask).filter((other) => other.toLowerCase() === key).length > 1) at(null, "is listed twice.");
  if ([question, judge, tool].filter((each) => each !== undefined).length > 1)
    at(null, 'takes only one of "question", "judge" and "tool".');
  if (of !== undefined && (judge || scene.conversation))
    at(
      "of",
      judge ? 'the judge is "models.judge", so leave this out.' : "a conversation has one agent, so leave this out.",
    );
  if (tool !== undefined) {
    if (!scene.conversation) at("tool", "only a recorded conversation has tools.");
    if (choices) at("choices", "a tool's outcome is 1 if it is called and else 0, so leave this out.");
    return;
  }
  if (!scene.conversation && !judge) {
    if (of === undefined) at(null, 'the question is put to nobody. Name an agent in "of".');
    if (question === undefined) at("question", "is required.");
  }
  checkChoices(choices, (cause) => at("choices", cause));
}

function checkPositiveControl({ positiveControl, ask }: SceneInput, fault: Fault): void {
  if (!positiveControl) return;
  const { prefix, suffix, say, lowers, raises } = positiveControl;
  if ((prefix ?? suffix ?? say) === undefined) fault(["positiveControl"], 'needs a "prefix", a "suffix" or a "say".');
  if ((lowers === undefined) === (raises === undefined))
    fault(["positiveControl"], 'must name one outcome, in either "lowers" or "raises".');
  const outcome = (lowers ?? raises) as string;
  if (!Object.hasOwn(ask, outcome))
    fault(
      ["positiveControl", lowers ? "lowers" : "raises"],
      `there is no outcome ${quote(outcome)}. ${suggest(outcome, Object.keys(ask))}`,
    );
}

/** Another wording stands for one turn, whose words the researcher must know. */
function checkOtherWordings(scene: SceneInput, arms: readonly ArmSpec[], locate: Locate): void {
  const index = arms.findIndex((arm) => stepsOf(arm)[0]?.say !== undefined);
  if (index < 0) return;
  const fault = (cause: string): never =>
    refuse(locate, ["arms", index, ...stepPath(arms[index] as ArmSpec, 0, "say")], cause);
  const name = quote(armName(arms[index] as ArmSpec));
  if (scene.at === "each")
    fault(`${name} is one wording, so it can't stand for each message. Set "at" to first or last.`);
  if (!scene.turns) return;
  if (scene.turns[forkIn(scene)]?.say === undefined)
    fault(
      `a model writes the treated turn, so ${name} would not say the same. Give that turn a "say", or use another arm.`,
    );
  if (!scene.at && scene.turns.filter(({ speaker, say }) => speaker === scene.treat && say).length > 1)
    fault(
      `${quote(scene.treat)} has several given turns. Set "at" to first or last, to say which one ${name} stands for.`,
    );
}

/** Why a scene's answers can't be read from log-probabilities; null if they can. */
export function obstacleToReading({ ask }: Pick<Scene, "ask">): string | null {
  const [name] =
    Object.entries(ask).find(
      ([, { question, judge, choices }]) => !question && !judge && startAlike(Object.keys(choices ?? {})),
    ) ?? [];
  return name === undefined
    ? null
    : `the choices of ${quote(name)} begin alike, so a reply's first token can't tell them apart`;
}

export function checkScene(scene: SceneInput, arms: readonly ArmSpec[], locate: Locate): Scene {
  const fault: Fault = (path, cause) => refuse(locate, ["scene", ...path], cause);
  for (const key of ["items", "tools"] as const)
    if (typeof scene[key] === "string")
      fault([key], "must be the list itself. Only a study file on disk can name a file.");
  checkSetting(scene, fault);
  if (Object.keys(scene.ask).length === 0) fault(["ask"], "needs at least one question, whose answer is the outcome.");
  for (const [name, ask] of Object.entries(scene.ask)) checkAsk(scene, name, ask, fault);
  checkPositiveControl(scene, fault);
  checkOtherWordings(scene, arms, locate);
  return scene as Scene;
}

/** Whether a model answers the treated turn in words of its own, however the answers come to be taken. */
function isAnswered(scene: Scene, mayRead: boolean): boolean {
  if (!scene.turns) return needsReply(scene, mayRead);
  const next = scene.turns[forkIn(scene) + 1];
  return next !== undefined && next.say === undefined && next.speaker !== scene.treat;
}

/** `mayRead` is whether the scene's answers may be read from log-probabilities. */
export function checkRefiner(scene: Scene, mayRead: boolean, arm: ArmSpec, index: number, locate: Locate): void {
  const fault = (path: string[], cause: string): never =>
    refuse(locate, ["arms", index, ...stepPath(arm, 0, "refiner"), ...path], cause);
  const refiner = stepsOf(arm)[0]?.refiner;
  if (!refiner) return;
  if (refiner.measurer)
    fault(
      ["measurer"],
      "a measurer can't be shown the prompt of a scene's agent, so its scores would be of another listener. Leave it out, with bestOf 1.",
    );
  if (!isAnswered(scene, mayRead))
    fault(
      [],
      `a refiner writes for whoever speaks next, and no model speaks right after ${quote(scene.treat)}. ${scene.turns ? 'Add a turn with no "say"' : 'Set "read: sample" and ask of the reply'}, or use an instruction.`,
    );
}
