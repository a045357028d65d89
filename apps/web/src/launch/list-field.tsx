import { type ReactNode, useState } from "react";
import { Field } from "../ui/fields";

interface Props {
  label: string;
  help: ReactNode;
  value: readonly (string | number)[] | undefined;
  onChange(items: string[] | undefined): void;
}

/** A list typed with commas. While it has the focus it shows what was typed, so that a last comma stays. */
export function ListField({ label, help, value = [], onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  function type(text: string): void {
    const items = text.split(/[,;\s]+/).filter(Boolean);
    setTyped(text);
    onChange(items.length > 0 ? items : undefined);
  }
  return (
    <Field label={label} help={help}>
      {(control) => (
        <input
          {...control}
          spellCheck={false}
          value={typed ?? value.join(", ")}
          onChange={({ target }) => type(target.value)}
          onBlur={() => setTyped(null)}
        />
      )}
    </Field>
  );
}
