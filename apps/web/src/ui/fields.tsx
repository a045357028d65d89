import { type ReactNode, useId } from "react";

export interface Control {
  id: string;
  "aria-describedby": string | undefined;
}

/** A label and its help, around a control that takes the given attributes. */
export function Field({
  label,
  help,
  children,
}: {
  label: string;
  help?: ReactNode;
  children(control: Control): ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": help ? `${id}-help` : undefined })}
      {help && (
        <p id={`${id}-help`} className="hint">
          {help}
        </p>
      )}
    </div>
  );
}

export type Option = readonly [value: string | number, label: string];

interface SelectProps {
  label: string;
  help?: ReactNode;
  value: string | number | undefined;
  options: readonly Option[];
  onChange(value: string): void;
}

export function Select({ label, help, value = "", options, onChange }: SelectProps): ReactNode {
  // A value from a link or a file may not be on offer. Showing another in its place would mislead.
  const all = options.some(([known]) => String(known) === String(value))
    ? options
    : [...options, [value, String(value)]];
  return (
    <Field label={label} help={help}>
      {(control) => (
        <select {...control} value={value} onChange={({ target }) => onChange(target.value)}>
          {all.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface CheckProps {
  label: ReactNode;
  help?: ReactNode;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Check({ label, help, checked, onChange }: CheckProps): ReactNode {
  const id = useId();
  return (
    <div className="check">
      <input
        id={id}
        type="checkbox"
        checked={checked}
        aria-describedby={help ? `${id}-help` : undefined}
        onChange={({ target }) => onChange(target.checked)}
      />
      <label htmlFor={id}>{label}</label>
      {help && (
        <p id={`${id}-help`} className="hint">
          {help}
        </p>
      )}
    </div>
  );
}
