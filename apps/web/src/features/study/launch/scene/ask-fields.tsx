import type { Ask, SceneInput } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { type Option, Select } from "../../../../ui";
import { ChoicesField } from "./choices-field";
import { itemsOf } from "./editing";
import { TextField } from "./text-field";

export const YES_OR_NO = { Yes: 1, No: 0 };

const JUDGED: Option = ["judge", "A judge's answer"];
const KINDS: Record<"texts" | "conversations", Option[]> = {
  texts: [["question", "An agent's answer"], JUDGED],
  conversations: [
    ["judge", "A judge's answer about the reply"],
    ["tool", "Whether the reply calls a tool"],
    ["reply", "The reply, read as a choice"],
    ["question", "The agent's answer to a question"],
  ],
};

export function firstAsked({ ask }: SceneInput): string {
  return Object.values(ask).flatMap(({ of = [] }) => of)[0] ?? "listener";
}

function toolNames(scene: SceneInput): string[] {
  const tools = scene.tools ?? itemsOf(scene)[0]?.tools;
  const listed = (Array.isArray(tools) ? tools : []) as ({ name?: unknown; function?: { name?: unknown } } | null)[];
  return [
    ...new Set(listed.map((tool) => tool?.function?.name ?? tool?.name).filter((name) => typeof name === "string")),
  ];
}

interface Props {
  scene: SceneInput;
  ask: Ask;
  onChange(ask: Ask): void;
}

/** Where one outcome comes from. */
export function AskFields({ scene, ask, onChange }: Props): ReactNode {
  const kind = (["tool", "judge", "question"] as const).find((key) => ask[key] !== undefined) ?? "reply";
  function chooseKind(next: string): void {
    const { question, judge, choices = YES_OR_NO } = ask;
    const of = next === "question" && scene.turns ? firstAsked(scene) : undefined;
    if (next === "tool") onChange({ tool: toolNames(scene)[0] ?? "" });
    else onChange({ of, ...(next !== "reply" && { [next]: question ?? judge ?? "" }), choices });
  }
  return (
    <>
      <Select
        label="Taken from"
        value={kind}
        options={KINDS[scene.turns ? "texts" : "conversations"]}
        onChange={chooseKind}
      />
      {kind === "tool" && (
        <TextField
          label="Tool"
          path={["tool"]}
          value={ask.tool}
          offers={toolNames(scene)}
          onChange={(tool) => onChange({ ...ask, tool })}
        />
      )}
      {(kind === "judge" || kind === "question") && (
        <TextField
          rows={2}
          label="Question"
          path={[kind]}
          help={
            kind === "judge" ? "The judge reads the original wording in every arm." : "Asked in private, at the end."
          }
          value={ask[kind]}
          onChange={(text) => onChange({ ...ask, [kind]: text })}
        />
      )}
      {kind !== "tool" && <ChoicesField value={ask.choices} onChange={(choices) => onChange({ ...ask, choices })} />}
    </>
  );
}
