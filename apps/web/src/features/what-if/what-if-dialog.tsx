import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { call, useApi } from "../../api";
import { Form } from "../../forms";
import { paths } from "../../navigation/paths";
import { FollowUpCost } from "../../runs";
import { BudgetInput, CountInput, Modal, Notice, TextArea } from "../../ui";
import type { EditProps } from "../../viewer";

export function WhatIfDialog({ branch, said, afterLastVote, onClose }: EditProps): ReactNode {
  const router = useRouter();
  const [text, setText] = useState(said.text);
  const [size, setSize] = useState<{ replicates?: number; budgetUsd?: number }>({ replicates: 8 });
  const [started, setStarted] = useState(false);
  const { study, game, replay } = branch;
  const body = { game, replay, statement: said.id, text, ...size };
  // The new words barely change the cost, so typing asks for no new estimate.
  const estimate = useApi(
    "POST /api/studies/{name}/what-ifs/estimate",
    { name: study, body: { ...body, text: "…" } },
    { keep: true },
  );
  function open({ id }: { id: string }): void {
    setStarted(true);
    router.replace(paths.whatIf(id));
  }
  return (
    <Modal
      title={`What if ${said.seat} had said ${said.id} otherwise?`}
      description="Your words are delivered as they are, with no gate. The rest of the turn stays, and what follows is replayed."
      onClose={onClose}
    >
      <Form
        action="Replay with these words"
        explain={() => "/manual/guides/game#look-inside-a-game"}
        disabled={started || text === said.text}
        send={() => call("POST /api/studies/{name}/what-ifs", { name: study, body })}
        onSent={open}
        onChange={({ number }) => setSize({ replicates: number("replicates"), budgetUsd: number("budgetUsd") })}
      >
        <TextArea
          label="New words"
          path={["text"]}
          help={<span className="words">Original: {said.text}</span>}
          rows={4}
          required
          value={text}
          onChange={setText}
        />
        <div className="fields">
          <CountInput
            label="Replays"
            help="As many controls run beside them."
            name="replicates"
            required
            max={100}
            defaultValue={8}
          />
          <BudgetInput help="Empty spends from the study's budget." />
        </div>
        <Notice>
          This calls the study's models. It tells you about one situation, and not about a general effect.
        </Notice>
        {afterLastVote && (
          <Notice tone="warn">Nobody voted after this was said, so there may be no outcome for it to change.</Notice>
        )}
        <FollowUpCost estimate={estimate.data} />
      </Form>
    </Modal>
  );
}
