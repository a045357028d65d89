import { listed, type Manipulation, type StudySpec } from "@ceteris/experiment";
import { isSimulated, modelOf } from "@ceteris/models";
import type { Run } from "@ceteris/store";
import { armName, armOf, isOwnRewrite, stepsOf } from "@ceteris/wording";

/** What the rewriter's words can and can't stand for. */
export function rewriterNotes(spec: StudySpec): (string | false)[] {
  const isScript = isSimulated(modelOf(spec.models.rewriter, spec));
  const instructed = spec.arms
    .filter((arm) => stepsOf(arm).some((step) => isOwnRewrite(step) && !step.variety && !step.language))
    .map(armName);
  const varieties = listed(new Set(spec.arms.flatMap((arm) => armOf(arm).variety?.name ?? [])));
  return [
    isScript &&
      instructed.length > 0 &&
      `The rewrites of ${instructed.join(", ")} are placeholders: a simulated rewriter cannot follow an instruction.`,
    isScript &&
      varieties !== "" &&
      `A simulated rewriter can't write ${varieties}: it only marks the text, and makes it plainer.`,
    varieties !== "" &&
      `A model's rendering of ${varieties} is no sample of how people speak, and may be a caricature. These results are about that rendering. To say more, use pairs that speakers wrote, or have speakers rate the rewrites.`,
  ];
}

/** For a study that ended with no judge's check, as those of the first release did. */
export function uncheckedNotes({ name, status }: Run<StudySpec>, checked: readonly Manipulation[]): string[] {
  const arms = checked.filter(({ callsToCheck }) => callsToCheck > 0);
  if (status !== "done" || arms.length === 0) return [];
  const calls = arms.reduce((sum, { callsToCheck }) => sum + callsToCheck, 0);
  return [
    `No judge has checked the rewrites of ${listed(arms.map(({ arm }) => arm))}, and an unchecked arm's effect is never ruled out. "ceteris resume ${name}" makes the check, in ${calls} calls to the study's judge.`,
  ];
}
