import type { ReactNode } from "react";
import { useTyping } from "../../../../forms";
import { Input, type Labelled, TextArea } from "../../../../ui";

interface Props extends Labelled {
  value: string | undefined;
  onChange(text: string): void;
}

/** With `rows` it takes several lines. */
export function TextField({
  rows,
  offers,
  ...props
}: Props & { rows?: number; offers?: readonly string[] }): ReactNode {
  const { label, help, path, value = "" } = props;
  const onChange = ({ target }: { target: { value: string } }): void => props.onChange(target.value);
  const field = { label, help, path, value, onChange };
  return rows ? <TextArea {...field} rows={rows} /> : <Input {...field} offers={offers} />;
}

/** A name under which something is kept. One that is `taken` would overwrite another's, so it is not passed on. */
export function NameField({
  label,
  help,
  path,
  value,
  taken,
  onChange,
}: Props & { taken: readonly string[] }): ReactNode {
  const isFree = (name: string): boolean => name === value || !taken.includes(name);
  const typing = useTyping(value ?? "", (name) => {
    // An object puts keys that are numbers first, which would move this field while it is typed in.
    if (isFree(name) && !/^\d*$/.test(name)) onChange(name);
  });
  return <Input label={label} path={path} help={isFree(typing.value) ? help : "This name is taken."} {...typing} />;
}
