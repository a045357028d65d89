// What the calls were sent with, in words: for the methods, and as cautions where it is not what was asked for.

import { counted, groupBy, type StudySpec } from "@ceteris/experiment";
import { isSimulated, SYSTEM_ROLE } from "@ceteris/models";
import { type CallDuty, isSampled, type Sent } from "@ceteris/runner";
import { listed, prose } from "./phrases";

const FORMATS = {
  json_schema: "answers held to a JSON schema",
  json_object: "JSON mode with the schema in the prompt",
  plain: "the schema in the prompt and no enforced format",
};

function dutyIn({ scene }: StudySpec, duty: CallDuty): string {
  if (duty === "players" && scene) return "the agents";
  return duty === "borrowed games" ? "the players of the borrowed games" : `the ${duty}`;
}

function groupedBy(sent: readonly Sent[], keyOf: (each: Sent) => string): [Sent, ...Sent[]][] {
  return [...groupBy(sent, keyOf).values()] as [Sent, ...Sent[]][];
}

const byDuty = (sent: readonly Sent[]): [Sent, ...Sent[]][] => groupedBy(sent, ({ model, duty }) => `${duty} ${model}`);
const callsIn = (sent: readonly Sent[]): number => sent.reduce((sum, { calls }) => sum + calls, 0);

const unsetIn = (dropped: readonly string[]): string[] =>
  dropped.filter((name) => name !== "temperature" && name !== SYSTEM_ROLE);

function modelIn({ model, entry }: Sent): string {
  return entry && entry.model !== model ? `${model} (${entry.model})` : model;
}

function temperatureOf({ temperature, askedTemperature, settings }: Sent): string {
  const asked = temperature !== askedTemperature && `${askedTemperature} was asked for`;
  if (settings?.dropped.includes("temperature"))
    return `at the provider's default temperature, taken to be ${temperature} (none was sent${asked ? `, though ${asked}` : ""})`;
  return `at temperature ${temperature}${asked ? ` (${asked})` : ""}`;
}

function settingsOf(sent: Sent): string {
  if (!sent.settings) return temperatureOf(sent);
  const { format, reasoningEffort, maxTokens, parameters, dropped } = sent.settings;
  const parts = [
    format && FORMATS[format],
    reasoningEffort && `the reasoning effort “${reasoningEffort}”`,
    ...Object.entries(parameters ?? {}).map(([name, value]) => `${name} set to ${JSON.stringify(value)}`),
    ...unsetIn(dropped).map((name) => `${name} left unset`),
    dropped.includes(SYSTEM_ROLE) && "the system prompt at the start of the user's message",
    `a cap of ${counted(maxTokens, "token")}`,
  ];
  return `${temperatureOf(sent)}, with ${listed(parts.flatMap((part) => part || []))}`;
}

function waysOf(group: readonly Sent[]): string {
  return group
    .map((sent) => settingsOf(sent) + (group.length > 1 ? `, in ${counted(sent.calls, "call")}` : ""))
    .join("; and ");
}

export function settingsMethods(spec: StudySpec, sent: readonly Sent[]): string {
  const sampled = sent.filter(isSampled);
  const simulated = [...new Set(sent.filter(({ model, entry }) => isSimulated(entry?.model ?? model)).map(modelIn))];
  const unknown = callsIn(sampled.filter(({ settings }) => !settings));
  return prose([
    ...byDuty(sampled).map(
      (group) => `For ${dutyIn(spec, group[0].duty)}, ${modelIn(group[0])} was called ${waysOf(group)}.`,
    ),
    unknown > 0 && `Of ${counted(unknown, "call")}, no setting but the temperature is on record.`,
    simulated.length > 0 &&
      `${listed(simulated)} ${simulated.length > 1 ? "are" : "is"} simulated, so no temperature or other setting applied.`,
  ]);
}

/** Calls with no more than a temperature on record can disagree with others only in that. */
function hasChanged(group: readonly Sent[]): boolean {
  const known = group.flatMap(({ settings }) => (settings?.format ? settings : []));
  const ways = new Set(
    known.map(({ format, reasoningEffort, parameters }) => JSON.stringify([format, reasoningEffort, parameters])),
  );
  const temperatures = groupedBy(group, ({ askedTemperature }) => String(askedTemperature));
  return (
    ways.size > 1 || temperatures.some((alike) => alike.some(({ temperature }) => temperature !== alike[0].temperature))
  );
}

export function settingsNotes(spec: StudySpec, sent: readonly Sent[]): string[] {
  const sampled = sent.filter(isSampled);
  const duties = (group: readonly Sent[]): string => listed([...new Set(group.map(({ duty }) => dutyIn(spec, duty)))]);
  const unmet = groupedBy(
    sampled.filter(({ temperature, askedTemperature }) => temperature !== askedTemperature),
    ({ model, temperature, askedTemperature }) => `${askedTemperature} ${temperature} ${model}`,
  ).map((group) => {
    const [{ model, temperature, askedTemperature }] = group;
    const at = group.every(({ settings }) => settings?.dropped.includes("temperature"))
      ? "its provider's default, taken to be "
      : "";
    return `${model} did not take temperature ${askedTemperature}, so ${counted(callsIn(group), "call")} for ${duties(group)} ran at ${at}${temperature}.`;
  });
  const dropped = sampled.flatMap(({ model, settings }) =>
    unsetIn(settings?.dropped ?? []).map(
      (name) => `${model} did not take the parameter ${name}, so its provider's default applied.`,
    ),
  );
  const changed = byDuty(sampled)
    .filter(hasChanged)
    .map(
      (group) =>
        `The settings of ${group[0].model} changed during the study, so its answers are not all comparable. For ${duties(group)} it was called ${waysOf(group)}.`,
    );
  return [...unmet, ...new Set(dropped), ...changed];
}
