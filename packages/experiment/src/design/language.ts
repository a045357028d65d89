import { type Locate, refuse } from "@ceteris/input";
import { languageFault, seemsForeign } from "@ceteris/wording";
import { scriptOf } from "../scenes/script";
import type { StudySpec } from "./spec";

/** Spread over the items, since a file may be sorted by language. */
const SAMPLE = 200;
/** English that is mostly names, code or jargon can pass for another language, but seldom this often. */
const MOST_FOREIGN = 0.25;

function treatedTexts(scene: NonNullable<StudySpec["scene"]>, count: number): string[] {
  const stride = Math.ceil(count / SAMPLE);
  return scene.items
    .filter((_, index) => index < count && index % stride === 0)
    .flatMap((item) => scriptOf(scene, item, false).lines)
    .flatMap(({ forkable, given }) => (forkable && given?.type === "speech" ? given.utterances : []))
    .map(({ natural }) => natural);
}

/** Refuses an arm that is for English in a scene that says nothing of its language, and is plainly in another. */
export function checkUnstatedLanguage(
  { scene, arms, games }: Pick<StudySpec, "scene" | "arms" | "games">,
  locate: Locate,
): void {
  if (!scene || scene.language !== undefined) return;
  const faults = arms.map((arm) => languageFault(arm, "another language"));
  const index = faults.findIndex(Boolean);
  const fault = faults[index];
  if (!fault) return;
  const texts = treatedTexts(scene, games);
  const foreign = texts.filter(seemsForeign).length;
  if (foreign > MOST_FOREIGN * texts.length)
    refuse(
      locate,
      ["arms", index, ...fault.path],
      `${fault.cause} Of ${texts.length} treated texts, ${foreign} seem not to be English. If they are English, say so in \`scene.language\`.`,
    );
}
