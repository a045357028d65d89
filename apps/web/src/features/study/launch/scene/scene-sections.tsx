import type { SceneInput } from "@ceteris/experiment";
import type { ReactNode } from "react";
import type { Editing } from "../draft";
import { ConversationSection } from "./conversation-section";
import { itemsOf, type SceneEditing } from "./editing";
import { ItemsSection } from "./items-section";
import { PositiveControlSection } from "./positive-control-section";
import { QuestionsSection } from "./questions-section";
import { WordingsSection } from "./wordings-section";

/** What a scene has in place of a game's rules. */
export function SceneSections({ draft, change, scene }: Editing & { scene: SceneInput }): ReactNode {
  const editing: SceneEditing = { draft, change, scene, set: (changes) => change({ scene: { ...scene, ...changes } }) };
  return (
    <>
      <ItemsSection {...editing} />
      {itemsOf(scene).length > 0 && (
        <>
          {scene.turns ? <WordingsSection {...editing} /> : <ConversationSection {...editing} />}
          <QuestionsSection {...editing} />
          <PositiveControlSection {...editing} />
        </>
      )}
    </>
  );
}
