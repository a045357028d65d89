import type { CalibrationInput, CalibrationRequest } from "@ceteris/features/power";
import { type ReactNode, useState } from "react";
import { call, useApi } from "../../api";
import { explainCommand, Form } from "../../forms";
import { Input, type Option, Panel, type Path, Select } from "../../ui";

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
  const [typed, setTyped] = useState(() => typedOf(request));
  const bound = (key: keyof Typed): { path: Path; value: string; onChange(value: string): void } => ({
    path: [key],
    value: typed[key],
    onChange: (value) => setTyped({ ...typed, [key]: value }),
  });
  return (
    <Panel title="Settings">
      <Form
        action="Calibrate"
        explain={explainCommand("calibrate")}
        disabled={running}
        send={() => call("POST /api/calibration", { body: requestOf(typed) })}
      >
        <div className="fields">
          {NUMBERS.map(([key, label, help]) => (
            <Input key={key} label={label} help={help} {...bound(key)} />
          ))}
          <Select label="Replays" options={REPLAYS} {...bound("replay")} />
          <Select label="Arm" options={arms.map(({ name }) => name)} {...bound("arm")} />
          <Select label="Game" options={games.map(({ name, title }): Option => [name, title])} {...bound("game")} />
        </div>
      </Form>
    </Panel>
  );
}
