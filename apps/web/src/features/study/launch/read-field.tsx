import type { ReactNode } from "react";
import { choiceLabel } from "../../../format";
import { type Option, Select } from "../../../ui";
import type { Draft } from "./draft";

const METHODS = ["auto", "logprobs", "sample"].map((method): Option => [method, choiceLabel("read", method)]);

export function ReadField({ draft, onChange }: { draft: Draft; onChange(read: Draft["read"]): void }): ReactNode {
  const help = draft.scene
    ? "A reading gives each choice's chance in one call, so it sees far smaller effects."
    : "A reading asks one yes-or-no question about the speaker, and gives no credibility.";
  return (
    <Select
      label="Answers"
      path={["read"]}
      help={help}
      value={draft.read ?? (draft.scene ? "auto" : "sample")}
      options={METHODS}
      onChange={(read) => onChange(read as Draft["read"])}
    />
  );
}
