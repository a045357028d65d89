import { CircleHelp } from "lucide-react";
import { type ChangeEvent, type ComponentProps, type ReactNode, useId } from "react";
import { type Path, useField } from "./field-paths";
import { Worded } from "./worded";

interface Control {
  id: string;
  "aria-describedby": string | undefined;
  "aria-invalid": true | undefined;
}

export interface Labelled {
  label: string;
  help?: ReactNode;
  /** Where its value goes in the request, by which a refusal finds it. */
  path?: Path;
}

function ProblemText({ id, problem }: { id: string; problem: string }): ReactNode {
  return (
    <p id={id} className="problem">
      <Worded>{problem.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())}</Worded>
    </p>
  );
}

/** Shows a refusal of a list or a group as a whole, which has no control of its own to be marked. */
export function Problem({ path = [], label = "" }: Partial<Labelled>): ReactNode {
  const { id, problem } = useField(path, label);
  return (
    <div id={id} className="whole-problem" tabIndex={-1}>
      {problem && <ProblemText id={`${id}-problem`} problem={problem} />}
    </div>
  );
}

/** What every kind of control has around it. */
function useParts({ label, help, path }: Labelled): { control: Control; caption: ReactNode; notes: ReactNode } {
  const { id, problem, manual } = useField(path, label);
  const described = [problem && `${id}-problem`, help && `${id}-help`].filter(Boolean).join(" ");
  return {
    control: { id, "aria-describedby": described || undefined, "aria-invalid": problem ? true : undefined },
    caption: (
      <div className="caption">
        <label htmlFor={id}>{label}</label>
        {manual && (
          // It would double the stops of a keyboard, which has the link to the manual in the page's bar.
          <a href={manual} target="_blank" rel="noreferrer" tabIndex={-1} title={`${label}, in the manual`}>
            <CircleHelp />
          </a>
        )}
      </div>
    ),
    notes: (
      <>
        {problem && <ProblemText id={`${id}-problem`} problem={problem} />}
        {help && (
          <p id={`${id}-help`} className="hint">
            <Worded>{help}</Worded>
          </p>
        )}
      </>
    ),
  };
}

/** A label and its help, around a control that takes the given attributes. */
export function Field({ children, ...labelled }: Labelled & { children(control: Control): ReactNode }): ReactNode {
  const { control, caption, notes } = useParts(labelled);
  return (
    <div className="field">
      {caption}
      {children(control)}
      {notes}
    </div>
  );
}

/** The attributes of a control that is typed in. Like the other fields, it reports its new value and not the event. */
type Typed<Tag extends "input" | "textarea"> = Omit<ComponentProps<Tag>, "onChange"> & {
  onChange?(text: string): void;
};

/** `offers` are suggested as one types. Its `name` is its path, unless it has another. */
export function Input(props: Labelled & Typed<"input"> & { offers?: readonly string[] }): ReactNode {
  const { label, help, offers, onChange, path = props.name ? [props.name] : undefined, ...input } = props;
  const list = useId();
  const report = onChange && (({ target }: ChangeEvent<HTMLInputElement>): void => onChange(target.value));
  return (
    <Field label={label} help={help} path={path}>
      {(control) => (
        <>
          <input spellCheck={false} list={offers && list} {...control} {...input} onChange={report} />
          {offers && <Offers id={list} offers={offers} />}
        </>
      )}
    </Field>
  );
}

export function Offers({ id, offers }: { id: string; offers: readonly string[] }): ReactNode {
  return (
    <datalist id={id}>
      {[...new Set(offers)].map((offer) => (
        <option key={offer} value={offer} />
      ))}
    </datalist>
  );
}

export function TextArea({ label, help, path, onChange, ...area }: Labelled & Typed<"textarea">): ReactNode {
  return (
    <Field label={label} help={help} path={path}>
      {(control) => <textarea {...control} {...area} onChange={({ target }) => onChange?.(target.value)} />}
    </Field>
  );
}

type InputProps = ComponentProps<typeof Input>;

/** A whole number, from 1 unless it has a `min` of its own. */
export function CountInput(input: InputProps): ReactNode {
  return <Input type="number" min={1} {...input} />;
}

/** Any number that is not negative, such as a price. */
export function AmountInput(input: InputProps): ReactNode {
  return <Input type="number" min={0} step="any" {...input} />;
}

/** Its name in a form is `budgetUsd`. */
export function BudgetInput(input: Omit<InputProps, "label">): ReactNode {
  return <AmountInput label="Budget (US$)" name="budgetUsd" {...input} />;
}

export type Option = readonly [value: string | number, label: string];

interface SelectProps extends Labelled {
  value: string | number | undefined;
  /** A plain text is both its value and its label. */
  options: readonly (Option | string)[];
  /** The label of a first option, whose value is empty. */
  none?: string;
  onChange(value: string): void;
}

export function Select({ label, help, path, value = "", options, none, onChange }: SelectProps): ReactNode {
  const all = options.map((option): Option => (typeof option === "string" ? [option, option] : option));
  if (none) all.unshift(["", none]);
  // A value from a link or a file may not be on offer. Showing another in its place would mislead.
  if (!all.some(([known]) => String(known) === String(value))) all.push([value, String(value)]);
  return (
    <Field label={label} help={help} path={path}>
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

interface CheckProps extends Labelled {
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Check({ checked, onChange, ...labelled }: CheckProps): ReactNode {
  const { control, caption, notes } = useParts(labelled);
  return (
    <div className="check">
      <input {...control} type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {caption}
      {notes}
    </div>
  );
}
