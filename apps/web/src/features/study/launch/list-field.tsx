import type { ReactNode } from "react";
import { useTyping } from "../../../forms";
import { Input, type Labelled } from "../../../ui";

interface Props extends Labelled {
  /** Whether an item may hold a space. */
  spaced?: boolean;
  value: readonly (string | number)[] | undefined;
  onChange(items: string[] | undefined): void;
}

/** A list typed with commas. While it has the focus it shows what was typed, so that a last comma stays. */
export function ListField({ value = [], spaced, onChange, ...labelled }: Props): ReactNode {
  const typing = useTyping(value.join(", "), (text) => {
    const items = text.split(spaced ? /[,;]/ : /[,;\s]/).flatMap((item) => item.trim() || []);
    onChange(items.length > 0 ? items : undefined);
  });
  return <Input {...labelled} {...typing} />;
}
