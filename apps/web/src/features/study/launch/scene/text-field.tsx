import type { ReactNode } from "react";
import { useTyping } from "../../../../forms";
import { Input, type Labelled, TextArea } from "../../../../ui";

interface Props extends Labelled {
  value: string | undefined;
  onChange(text: string): void;
}

interface TextProps extends Props {
  rows?: number;
  placeholder?: string;
  offers?: readonly string[];
}

/** With `rows` it takes several lines. */
export function TextField({ rows, offers, value = "", ...field }: TextProps): ReactNode {
  return rows ? <TextArea {...field} value={value} rows={rows} /> : <Input {...field} value={value} offers={offers} />;
}

interface NameProps extends Props {
  taken: readonly string[];
}

/** A name under which something is kept. One that is `taken` would overwrite another's, so it is not passed on. */
export function NameField({ value, taken, onChange, help, ...labelled }: NameProps): ReactNode {
  const isFree = (name: string): boolean => name === value || !taken.includes(name);
  const typing = useTyping(value ?? "", (name) => {
    // An object puts keys that are numbers first, which would move this field while it is typed in.
    if (isFree(name) && !/^\d*$/.test(name)) onChange(name);
  });
  return <Input {...labelled} help={isFree(typing.value) ? help : "This name is taken."} {...typing} />;
}
