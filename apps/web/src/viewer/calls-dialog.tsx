import type { CallDetail } from "@ceteris/runner";
import { useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { count, money } from "../format";
import { useUrlState } from "../navigation/url-state";
import { Empty, Figures, Loaded, Modal, Notice, type Option, Select } from "../ui";
import { Messages } from "./messages";

function sentWith({ temperature, settings }: CallDetail): string {
  if (!settings) return `temperature ${temperature}`;
  const { askedTemperature, format, reasoningEffort, maxTokens, parameters, dropped } = settings;
  const asked = askedTemperature === temperature ? "" : ` (${askedTemperature} was asked for)`;
  const parts = [
    `${dropped.includes("temperature") ? "no temperature" : `temperature ${temperature}`}${asked}`,
    format && `format ${format}`,
    reasoningEffort && `reasoning effort ${reasoningEffort}`,
    `token cap ${count(maxTokens)}`,
    ...Object.entries(parameters ?? {}).map(([name, value]) => `${name} ${JSON.stringify(value)}`),
    ...dropped.filter((name) => name !== "temperature").map((name) => `no ${name}`),
  ];
  return parts.filter(Boolean).join(" · ");
}

function OneCall({ detail }: { detail: CallDetail }): ReactNode {
  const { model, servedBy, finishReason } = detail;
  return (
    <>
      <Figures
        items={[
          ["Tokens in", count(detail.promptTokens), `${count(detail.cachedTokens)} cached`],
          ["Tokens out", count(detail.completionTokens)],
          ["Cost", money(detail.costUsd)],
          ["Time", `${count(detail.latencyMs)} ms`],
        ]}
      />
      <p className="hint">
        {model}
        {servedBy && !model.endsWith(servedBy) && `, served by ${servedBy}`} · {sentWith(detail)} · ended by “
        {finishReason}”
      </p>
      {detail.invalid && <Notice tone="warn">This answer was invalid: {detail.invalid}</Notice>}
      <h3>Raw reply</h3>
      <pre>{detail.reply}</pre>
      <h3>Exact prompt</h3>
      <Messages messages={detail.messages} />
    </>
  );
}

interface Props {
  step: number;
  readCalls(step: number): Promise<CallDetail[]>;
}

export function CallsDialog({ step, readCalls }: Props): ReactNode {
  const url = useUrlState();
  const calls = useQuery({ queryKey: ["calls", usePathname(), step], queryFn: () => readCalls(step) });
  return (
    <Modal
      wide
      title="Model calls"
      description="Every call behind this, exactly as it was sent and answered."
      onClose={() => url.set({ calls: null, call: null }, "replace")}
    >
      <Loaded query={calls}>
        {(all) => {
          const spansTurns = new Set(all.map((one) => one.step)).size > 1;
          const placeOf = (one: CallDetail): string =>
            `${one.seat}: ${one.path}${spansTurns ? `, step ${one.step}` : ""}`;
          const detail = all.find((one) => placeOf(one) === url.text("call")) ?? all[0];
          if (!detail) return <Empty title="No model was called for this" />;
          const options = all.map((one): Option => [placeOf(one), `${placeOf(one)}${one.invalid ? " (invalid)" : ""}`]);
          return (
            <>
              <Select
                label={`Call (${all.length} in ${spansTurns ? "all" : "this turn"})`}
                value={placeOf(detail)}
                options={options}
                onChange={(place) => url.set({ call: place }, "replace")}
              />
              <OneCall detail={detail} />
            </>
          );
        }}
      </Loaded>
    </Modal>
  );
}
