import type { CalibrationInput, CalibrationRequest } from "@ceteris/study/calibration";
import { Play } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
import { useAction, useApi } from "../api/queries";
import { Field, type Option, Select } from "../ui/fields";
import { Panel } from "../ui/panel";
import { Failure } from "../ui/states";

type Typed = Record<keyof CalibrationRequest, string>;

const REPLAYS: Option[] = [
  ["full, probe", "All that the game has"],
  ["full", "Full"],
  ["probe", "Probe-only"],
];

const NUMBERS = [
  ["studies", "Studies", "For each bias and kind of replay. Use 200 for a figure to cite."],
  ["games", "Games", "Sizes of study, with commas between."],
  ["bias", "Biases", "Distrust of plain words: 0 is sim/fair, and 1 is sim/biased."],
  ["seed", "Seed", "Another seed gives other games."],
] as const;

function typedOf(request: CalibrationRequest): Typed {
  return Object.fromEntries(Object.entries(request).map(([key, value]) => [key, [value].flat().join(", ")])) as Typed;
}

/** What is no number goes as null, which the server refuses by name. */
function requestOf({ studies, games, bias, replay, arm, game, seed }: Typed): CalibrationInput {
  const number = (text: string): number => (text.trim() === "" ? Number.NaN : Number(text));
  return {
    studies: number(studies),
    games: games.split(",").map(number),
    bias: bias.split(",").map(number),
    replay: replay === "full" || replay === "probe" ? [replay] : undefined,
    arm,
    game,
    seed: number(seed),
  };
}

export function CalibrationForm({ request, running }: { request: CalibrationRequest; running: boolean }): ReactNode {
  const { games = [], arms = [] } = useApi("GET /api/catalog", {}).data ?? {};
  const start = useAction("POST /api/calibration");
  const [typed, setTyped] = useState(() => typedOf(request));
  const bound = (key: keyof Typed): { value: string; onChange(value: string): void } => ({
    value: typed[key],
    onChange: (value) => setTyped({ ...typed, [key]: value }),
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    start.mutate({ body: requestOf(typed) });
  }
  return (
    <form onSubmit={submit}>
      <Panel title="Settings">
        <div className="fields">
          {NUMBERS.map(([key, label, help]) => (
            <Field key={key} label={label} help={help}>
              {(control) => (
                <input {...control} value={typed[key]} onChange={({ target }) => bound(key).onChange(target.value)} />
              )}
            </Field>
          ))}
          <Select label="Replays" options={REPLAYS} {...bound("replay")} />
          <Select label="Arm" options={arms.map(({ name }): Option => [name, name])} {...bound("arm")} />
          <Select label="Game" options={games.map(({ name, title }): Option => [name, title])} {...bound("game")} />
        </div>
        <Failure error={start.error} />
        <div className="row">
          <button type="submit" className="button primary" disabled={running || start.isPending}>
            <Play /> Calibrate
          </button>
        </div>
      </Panel>
    </form>
  );
}
