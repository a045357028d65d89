import { Fragment, type ReactNode } from "react";
import { AddButton, bindTo, Card, RemoveButton } from "../../../../forms";
import styles from "../../../../forms/forms.module.css";
import { Check, type Option, Select } from "../../../../ui";
import { RefinerFields } from "../../../training";
import { TextField } from "../scene/text-field";
import { ExamplesField, TermsField } from "./variety-fields";
import { type Change, changesIn, inWay, type Part, partsOf, switched, WAYS, type WayName, wayOf } from "./ways";

interface Props {
  value: Change;
  onChange(value: Change): void;
  /** The names of the built-in arms. */
  builtIn: readonly string[];
  isScene: boolean;
  /** Its place among its arm's steps, if it is one. */
  step?: number;
}

const TEXTS = {
  instruction: {
    label: "Instruction",
    help: "A model rewords each utterance this way, and the gate checks it.",
    rows: 2,
  },
  variety: {
    label: "Dialect",
    help: "It goes by its own grammar. A model's rendering of it is no sample of how people speak.",
    offers: ["African American English", "Indian English", "Nigerian English", "Scottish English", "Singapore English"],
  },
  language: { label: "Language", help: "Such as Spanish. The gate checks the meaning across the two languages." },
  prompt: {
    label: "The rewriter's prompt",
    help: "Sent as it stands, with {{text}} for the utterance and {{speaker}} for its speaker. The gate checks the reply.",
    rows: 4,
  },
  system: { label: "Its system message", help: "Optional. It is sent before the prompt.", rows: 4 },
  prefix: { label: "Prefix", help: "Put before the words, with no model and no gate. End it with a space.", rows: 1 },
  suffix: { label: "Suffix", help: "Put after the words. Begin it with a space.", rows: 1 },
  say: { label: "Your own wording", help: "Such as {{column}}, with no model and no gate.", rows: 1 },
};

const WAIVERS = [
  ["certainty", "It may add or remove hedges."],
  ["grammar", "It may make slips of grammar. A dialect needs no waiver."],
] as const;

const MOST_STEPS = 4;

function Steps({ value, onChange, ...rest }: Props): ReactNode {
  const { steps = [] } = value;
  const replace = (next: typeof steps): void => onChange({ ...value, steps: next });
  function remove(index: number): void {
    const left = steps.toSpliced(index, 1);
    // One step is no sequence, and becomes the arm's own way.
    if (left.length > 1) replace(left);
    else onChange({ ...value, steps: undefined, ...changesIn({ steps: left })[0] });
  }
  return (
    <div className={`stack ${styles.whole}`}>
      {changesIn(value).map((step, index) => (
        <Card key={index} path={["steps", index]} label={`Step ${index + 1}`}>
          <div className={`row spread ${styles.whole}`}>
            <h3>Step {index + 1}</h3>
            <RemoveButton what={`step ${index + 1}`} onClick={() => remove(index)} />
          </div>
          <ChangeFields {...rest} step={index} value={step} onChange={(next) => replace(steps.with(index, next))} />
        </Card>
      ))}
      <div className="row">
        <AddButton
          what="Step"
          disabled={steps.length >= MOST_STEPS}
          onClick={() => replace([...steps, { prefix: "" }])}
        />
        <span className="hint">They are taken in order. If the gate refuses one, the speaker's own words go out.</span>
      </div>
    </div>
  );
}

/** How an arm or a step changes the words, and the fields of that way alone. */
export function ChangeFields(props: Props): ReactNode {
  const { value, onChange, builtIn, isScene, step } = props;
  const way = wayOf(value);
  const set = (changes: Change): void => onChange(inWay({ ...value, ...changes }, way));
  const bound = bindTo(value, set);
  function field(part: Part): ReactNode {
    switch (part) {
      case "steps":
        return <Steps {...props} />;
      case "examples":
        return <ExamplesField value={value} set={set} />;
      case "terms":
        return <TermsField value={value} set={set} />;
      case "refiner":
        return <RefinerFields refiner={value.refiner} onChange={(refiner) => set({ refiner })} />;
      case "from":
        return <Select label="Start from" none="Choose one" options={builtIn} {...bound(part)} />;
      case "per":
        return (
          <Check
            label="Only once a turn"
            path={[part]}
            help="At the turn's start or end, and not on each of its utterances."
            checked={value.per === "turn"}
            onChange={(on) => set({ per: on ? "turn" : undefined })}
          />
        );
      case "gate":
        return (
          <Check
            label="Through the gate"
            path={[part]}
            help="Enter one refiner with it and without, and its effect is split into wording and content."
            checked={value.gate ?? true}
            onChange={(on) => set({ gate: on ? undefined : false })}
          />
        );
      case "waive":
        return WAIVERS.map(([clause, help]) => (
          <Check
            key={clause}
            label={`Waive ${clause}`}
            path={[part]}
            help={`${help} The report says so.`}
            checked={value.waive?.includes(clause) ?? false}
            onChange={(on) => {
              const waive = [...(value.waive ?? []).filter((other) => other !== clause), ...(on ? [clause] : [])];
              set({ waive: waive.length > 0 ? waive : undefined });
            }}
          />
        ));
      default:
        return <TextField {...TEXTS[part]} {...bound(part)} />;
    }
  }
  if (value.plugin) return <p className="hint">A plugin defines how it changes the words.</p>;

  const fields = (parts: Part[]): ReactNode => parts.map((part) => <Fragment key={part}>{field(part)}</Fragment>);
  const shown: Part[] = WAYS[way].shown;
  const folded = [...new Set<Part>([...partsOf(way), ...(value.waive ? (["waive"] as const) : [])])].slice(
    shown.length,
  );
  // These start from the speaker's own turn, so they would undo a step before them.
  const barred = [step !== undefined && "steps", (step || !isScene) && "say", step && "refiner"];
  const ways = Object.entries(WAYS).filter(([name]) => name === way || !barred.includes(name));
  return (
    <>
      <Select
        label="How the words change"
        value={way}
        options={ways.map(([name, { label }]): Option => [name, label])}
        onChange={(next) => onChange(switched(value, next as WayName))}
      />
      {fields(shown)}
      {folded.length > 0 && (
        <details className={styles.whole}>
          <summary>{way === "instruction" ? "Waivers" : "Terms, and more for the rewriter"}</summary>
          <div className="fields">{fields(folded)}</div>
        </details>
      )}
    </>
  );
}
