import type { ProviderStatus as Provider } from "@ceteris/models";
import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleDashed, LoaderCircle, Plug } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { call } from "../../api";
import { count, counted } from "../../format";
import { Button, Failure, Notice, Offers, Panel, Tag } from "../../ui";

export function ProviderCard({ provider }: { provider: Provider }): ReactNode {
  const { name, ready, known, missing, suggestedModels } = provider;
  const [model, setModel] = useState("");
  const list = useId();
  const test = useMutation({
    mutationFn: () => call("POST /api/providers/{name}/test", { name, body: { model: model.trim() || undefined } }),
  });
  const served = test.data?.models ?? [];
  const tags = (
    <>
      {!known && <Tag>Custom</Tag>}
      <Tag tone={ready ? "good" : "plain"} icon={ready ? CircleCheck : CircleDashed}>
        {ready ? "Set up" : "Not set up"}
      </Tag>
    </>
  );
  return (
    <Panel title={name} actions={tags} hint={suggestedModels.length > 0 && `Models: ${suggestedModels.join(", ")}`}>
      {ready ? (
        <form
          className="joined"
          onSubmit={(event) => {
            event.preventDefault();
            test.mutate();
          }}
        >
          <input
            aria-label={`Model to test on ${name}`}
            placeholder="A model to call (optional)"
            list={list}
            value={model}
            onChange={({ target }) => setModel(target.value)}
          />
          <Offers id={list} offers={[...suggestedModels, ...served]} />
          <Button type="submit" disabled={test.isPending} aria-label={`Test ${name}`}>
            {test.isPending ? <LoaderCircle className="spin" /> : <Plug />} Test
          </Button>
        </form>
      ) : (
        <p className="small-text">
          Set <code>{missing}</code> and restart Ceteris.
        </p>
      )}
      <Failure error={test.error} />
      {test.data && (
        <Notice tone={test.data.ok ? "info" : "bad"}>
          {test.data.message} ({count(test.data.latencyMs)} ms)
        </Notice>
      )}
      {served.length > 0 && (
        <details>
          <summary>It serves {counted(served.length, "model")}</summary>
          <pre>{served.join("\n")}</pre>
        </details>
      )}
    </Panel>
  );
}
