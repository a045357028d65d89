import type { Link, Offers } from "@ceteris/lab/annotation";
import { type FormEvent, type InputHTMLAttributes, type ReactNode, useState } from "react";
import { useAction } from "../api/queries";
import { Field, type Option, Select } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Failure } from "../ui/states";

interface Props {
  runId: string;
  offers: Offers;
  onMade(name: string, links: Link[]): void;
  onClose(): void;
}

function Input({
  label,
  help,
  ...input
}: { label: string; help?: string } & InputHTMLAttributes<HTMLInputElement>): ReactNode {
  return (
    <Field label={label} help={help}>
      {(control) => <input {...control} required {...input} />}
    </Field>
  );
}

export function NewTaskDialog({ runId, offers: { kinds, arms }, onMade, onClose }: Props): ReactNode {
  const options: Option[] = [
    ...(kinds.includes("politeness") ? [["", "Politeness of the rewrites"] as const] : []),
    ...(kinds.includes("speech") ? [["", "Politeness of the utterances"] as const] : []),
    ...arms.map(({ arm }): Option => [arm, `Pairs from ${arm}`]),
  ];
  const [arm, setArm] = useState(String(options[0]?.[0]));
  const [chosen, setChosen] = useState("");
  const pairs = arms.find((offer) => offer.arm === arm);
  const against = pairs?.against.includes(chosen) ? chosen : pairs?.against[0];
  const make = useAction("POST /api/runs/{run}/annotations");
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const text = (name: string): string => String(form.get(name)).trim();
    const body = {
      name: text("name"),
      raters: text("raters")
        .split(/\s*,\s*/)
        .filter(Boolean),
      adjudicator: text("adjudicator"),
      arm: pairs?.arm,
      against,
      items: Number(text("items")),
      seed: Number(text("seed")),
    };
    make.mutate({ run: runId, body }, { onSuccess: ({ task, links }) => onMade(task.name, links) });
  }
  return (
    <Modal title="New annotation task" description="The sample is drawn now, and calls no model." onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        <Input label="Name" name="name" help="Raters never see it." />
        <Select label="What to label" help={pairs?.question} value={arm} options={options} onChange={setArm} />
        {pairs && (
          <Select
            label="Against"
            value={against}
            options={pairs.against.map((other) => [other, other])}
            onChange={setChosen}
          />
        )}
        <div className="fields">
          <Input
            label="Raters"
            name="raters"
            defaultValue="first, second"
            help="With commas between. Exports name them."
          />
          <Input label="Adjudicator" name="adjudicator" defaultValue="adjudicator" help="Settles where they differ." />
          <Input
            label="Items"
            name="items"
            type="number"
            min={1}
            max={500}
            defaultValue={60}
            help="Or as many as there are."
          />
          <Input label="Seed" name="seed" type="number" min={0} defaultValue={1} help="Fixes the sample." />
        </div>
        <Failure error={make.error} />
        <div className="row end">
          <button type="submit" className="button primary" disabled={make.isPending}>
            Draw the task
          </button>
        </div>
      </form>
    </Modal>
  );
}
