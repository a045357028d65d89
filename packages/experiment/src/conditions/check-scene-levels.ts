// What a level may change in a scene. All conditions of a unit share what models wrote up to the fork, so no level may
// change what those words were written from.
import { type Path, quote, suggest } from "@ceteris/input";
import { type ArmSpec, armName, stepsOf } from "@ceteris/wording";
import { dutiesIn } from "../design/duties";
import type { Level } from "../design/factor-schema";
import type { Factor } from "../design/factors";
import type { StudySpec } from "../design/spec";
import { ROLES } from "../scenes/prompts";
import type { Scene } from "../scenes/schema";
import { forkIn } from "../scenes/script";
import { agentsIn } from "../scenes/settings";
import { fieldsIn, levelFields, SPEAKER_NAME, textOf } from "../scenes/template";

export type LevelFault = (level: number, path: Path, cause: string) => never;

const wordingsIn = (arms: readonly ArmSpec[]): string[] => arms.flatMap(stepsOf).flatMap(({ say }) => say ?? []);

const systemOf = ({ agents = {} }: Scene, seat: string): string | undefined =>
  Object.hasOwn(agents, seat) ? agents[seat]?.system : undefined;

/** The agents whom a model plays after the fork. */
function laterAgents(scene: Scene): string[] {
  const { speaking, asked } = agentsIn(scene);
  const later = scene.turns?.slice(forkIn(scene) + 1).flatMap(({ speaker, say }) => (say === undefined ? speaker : []));
  return [...(later ?? speaking), ...asked];
}

/** The fields that reach an agent in a replay. */
function heardFields(spec: StudySpec, scene: Scene): string[] {
  const levels = Object.values(spec.factors ?? {}).flat();
  return [
    ...laterAgents(scene).map((seat) => systemOf(scene, seat)),
    ...(scene.turns ?? []).map(({ say }) => say),
    ...Object.values(scene.ask).map(({ question }) => question),
    ...levels.flatMap(({ speakerNote, listenerPrompt }) => [speakerNote, listenerPrompt]),
    ...wordingsIn(spec.arms),
  ].flatMap(fieldsIn);
}

/** Why a field can't differ between conditions; undefined if it can. */
function obstacleTo(field: string, spec: StudySpec, scene: Scene): string | undefined {
  if ([scene.conversation, scene.cluster].includes(field))
    return `${quote(field)} is the scene's ${field === scene.cluster ? "cluster" : "conversation"}, which no level may change.`;
  const turns = scene.turns?.slice(0, forkIn(scene) + 1) ?? [];
  const written = turns.findLastIndex(({ say }) => say === undefined);
  const has = (template: string | undefined): boolean => fieldsIn(template).includes(field);
  if (turns.slice(0, written + 1).some(({ speaker, say }) => has(say ?? systemOf(scene, speaker))))
    return `a model writes turn ${written + 1} from {{${field}}}, once for all levels, so it can't differ between them. Give that turn a \`say\`, or use the field only after it.`;
  const rewriters = dutiesIn(spec).filter(({ work }) => work === "rewrites");
  // A refiner is shown all the talk, and a rewriter only the speaker's words.
  const isRead = (speaker: string): boolean =>
    rewriters.some(({ part }) => part === "refiner" || speaker === scene.treat);
  if (turns.some(({ speaker, say }) => isRead(speaker) && has(say)))
    return `{{${field}}} is in words that a model rewrites, once for all levels, so it can't differ between them. Move it to another speaker's turn or to a question, or use only arms that no model writes.`;
  return undefined;
}

/** Another wording of the treated turn must follow it from level to level, or it would differ in content too. */
function checkOtherWordings(
  spec: StudySpec,
  scene: Scene,
  fields: readonly string[],
  fault: (cause: string) => never,
): void {
  const changes = (template: string | undefined): boolean => fieldsIn(template).some((field) => fields.includes(field));
  if (!changes(scene.turns?.[forkIn(scene)]?.say)) return;
  const fixed = spec.arms.find((arm) => wordingsIn([arm]).some((wording) => !changes(wording)));
  if (fixed)
    fault(
      `this changes the treated turn, but not the arm ${quote(armName(fixed))}, which would then say something else. Use such a field in its \`say\` too.`,
    );
}

function checkFields(level: Level, spec: StudySpec, scene: Scene, fault: (path: Path, cause: string) => never): void {
  const heard = heardFields(spec, scene);
  const own = Object.keys(level.fields ?? {});
  for (const field of own) {
    if (field === SPEAKER_NAME) fault(["fields", field], "set this with the level's `speakerName`.");
    const obstacle = obstacleTo(field, spec, scene);
    if (obstacle) fault(["fields", field], obstacle);
    if (!heard.includes(field))
      fault(
        ["fields", field],
        `nothing that an agent is sent holds {{${field}}}, so this would change nothing. ${heard.length > 0 ? suggest(field, [...new Set(heard)]) : "Use a `speakerNote` or a `listenerPrompt`."}`,
      );
  }
  checkOtherWordings(spec, scene, own, (cause) => fault(["fields"], cause));
}

function checkName(spec: StudySpec, scene: Scene, fault: (cause: string) => never): void {
  if (scene.conversation && !ROLES.includes(scene.treat.toLowerCase()))
    fault(
      `${quote(scene.treat)} has a name in the conversation, which is sent as it stands. Treat a role, or use a \`speakerNote\`.`,
    );
  const obstacle = obstacleTo(SPEAKER_NAME, spec, scene);
  if (obstacle) fault(obstacle);
  checkOtherWordings(spec, scene, [SPEAKER_NAME], fault);
}

/** Whether two levels differ in nothing but fields, and those come to the same in every item that is played. */
function comeToTheSame(a: Level, b: Level, { games }: StudySpec, { items }: Scene): boolean {
  const keys = ["speakerName", "speakerNote", "listenerPrompt", "listenerModel"] as const;
  if (keys.some((key) => String(a[key]) !== String(b[key]))) return false;
  const fields = Object.keys({ ...a.fields, ...b.fields });
  return items.slice(0, games).every((item) => {
    const [first, second] = [a, b].map((level) => ({ ...item, ...levelFields(item, [level], SPEAKER_NAME) }));
    return fields.every((field) => textOf(first ?? {}, field) === textOf(second ?? {}, field));
  });
}

export function checkSceneLevels({ levels }: Factor, spec: StudySpec, scene: Scene, fault: LevelFault): void {
  if (laterAgents(scene).every((seat) => seat === scene.treat))
    fault(
      1,
      [],
      `no agent but ${quote(scene.treat)} speaks after the treated turn or is asked anything, so nobody would hear a difference.`,
    );
  for (const [index, level] of levels.entries()) {
    if (level.speakerName) checkName(spec, scene, (cause) => fault(index, ["speakerName"], cause));
    checkFields(level, spec, scene, (path, cause) => fault(index, path, cause));
    const same = levels.slice(0, index).find((other) => comeToTheSame(other, level, spec, scene));
    if (same)
      fault(
        index,
        ["fields"],
        `these come to the same as in ${quote(same.name)} in every item, so they would change nothing.`,
      );
  }
}
