import type { Offers } from "@ceteris/features/annotation";
import { type ReactNode, useState } from "react";
import { call } from "../../api";
import { Form, type Values } from "../../forms";
import { CountInput, Input, Modal, type Option, Select } from "../../ui";
import { useLinks } from "./links";

interface Props {
  runId: string;
  offers: Offers;
  onMade(name: string): void;
  onClose(): void;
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
  const [, keep] = useLinks();
  async function send({ text, list, number }: Values): Promise<string> {
    const people = { raters: list("raters") ?? [], adjudicator: text("adjudicator") ?? "" };
    const sample = { arm: pairs?.arm, against, items: number("items"), seed: number("seed") };
    const { task, links } = await call("POST /api/runs/{run}/annotations", {
      run: runId,
      body: { name: text("name") ?? "", ...people, ...sample },
    });
    // Here and not on success, which is not heard of if the dialog has been closed meanwhile.
    keep(links);
    return task.name;
  }
  return (
    <Modal title="New annotation task" description="The sample is drawn now, and calls no model." onClose={onClose}>
      <Form action="Draw the task" send={send} onSent={onMade}>
        <Input required label="Name" name="name" help="Raters never see it." />
        <Select label="What to label" help={pairs?.question} value={arm} options={options} onChange={setArm} />
        {pairs && <Select label="Against" value={against} options={pairs.against} onChange={setChosen} />}
        <div className="fields">
          <Input
            required
            label="Raters"
            name="raters"
            defaultValue="first, second"
            help="With commas between. Exports name them."
          />
          <Input
            required
            label="Adjudicator"
            name="adjudicator"
            defaultValue="adjudicator"
            help="Settles where they differ."
          />
          <CountInput required label="Items" name="items" max={500} defaultValue={60} help="Or as many as there are." />
          <CountInput required label="Seed" name="seed" min={0} defaultValue={1} help="Fixes the sample." />
        </div>
      </Form>
    </Modal>
  );
}
