import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { counted } from "../../../../format";
import { bindTo, fileText, RemoveButton } from "../../../../forms";
import { Failure, Field, type Option, Panel, Select } from "../../../../ui";
import { itemsOf, type SceneEditing } from "./editing";
import { fileOf, fromFile } from "./lists";
import { TextField } from "./text-field";

const PLACES: Option[] = [
  ["last", "Their last that was answered"],
  ["first", "Their first that was answered"],
  ["each", "Each that was answered"],
];

async function toolsIn(file: File): Promise<unknown[]> {
  const text = await fileText(file);
  let tools: unknown;
  try {
    tools = JSON.parse(text);
  } catch (error) {
    throw new Error(`${file.name}: this is not valid JSON. ${(error as Error).message}.`);
  }
  if (!Array.isArray(tools)) throw new Error(`${file.name}: it must hold a list of tools.`);
  return fromFile(tools, { name: file.name });
}

export function ConversationSection({ scene, set }: SceneEditing): ReactNode {
  const read = useMutation({ mutationFn: toolsIn, onSuccess: (tools) => set({ tools }) });
  const bound = bindTo(scene, set, ["scene"]);
  const items = itemsOf(scene);
  const found = fileOf(items)?.conversations;
  const fields = found?.map(({ field }) => field) ?? Object.keys(items[0] ?? {});
  const { tools } = scene;
  const source = fileOf(tools)?.name;
  const toolsHelp = tools
    ? `${counted(tools.length, "tool")}${source ? ` from ${source}` : ""}. None is ever run.`
    : "A JSON list of the tools that the agent had, unless each item has its own.";
  return (
    <Panel title="Conversations" hint="Each is sent as it stands, up to the message whose wording is changed.">
      <div className="fields">
        <Select label="Field with the messages" options={fields} {...bound("conversation")} />
        <TextField
          label="Whose messages"
          path={["scene", "treat"]}
          help="A role, or a message's name."
          value={scene.treat}
          offers={found?.find(({ field }) => field === scene.conversation)?.speakers ?? ["user", "system"]}
          onChange={(treat) => set({ treat })}
        />
        <Select label="Which of them" options={PLACES} {...bound("at")} value={scene.at ?? "last"} />
      </div>
      <Field label="Tools file" path={["scene", "tools"]} help={toolsHelp}>
        {(control) => (
          <div className="joined">
            <input
              {...control}
              type="file"
              accept=".json"
              onChange={({ target }) => {
                if (target.files?.[0]) read.mutate(target.files[0]);
                target.value = "";
              }}
            />
            {tools && <RemoveButton what="the tools" onClick={() => set({ tools: undefined })} />}
          </div>
        )}
      </Field>
      <Failure error={read.error} />
    </Panel>
  );
}
