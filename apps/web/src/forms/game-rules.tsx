import type { Catalog } from "@ceteris/features/study";
import type { ReactNode } from "react";
import { label } from "../format";
import { type Option, Panel, Problem, Select } from "../ui";
import { type Schema, SchemaField } from "./schema-field";

type Options = Record<string, unknown> | undefined;

interface Props {
  catalog: Catalog;
  game: string;
  options: Options;
  onChange(rules: { game: string; options: Options }): void;
}

export function GameRules({ catalog, game, options, onChange }: Props): ReactNode {
  const chosen = catalog.games.find(({ name }) => name === game);
  const presets = chosen?.presets ?? {};
  const preset = presets[String(options?.preset)];
  // Lists, such as scenarios, come from a study file.
  const fields = Object.entries((chosen?.options as Schema | undefined)?.properties ?? {}).filter(
    ([, { type }]) => type !== "array" && type !== "object",
  );
  return (
    <Panel title="Game">
      <div className="fields">
        <Select
          label="Game"
          path={["game"]}
          value={game}
          options={catalog.games.map(({ name, title }): Option => [name, title])}
          onChange={(next) => onChange({ game: next, options: undefined })}
        />
        {Object.keys(presets).length > 0 && (
          <Select
            label="Rules"
            path={["options", "preset"]}
            value={options?.preset as string | undefined}
            none="Standard"
            options={Object.keys(presets)}
            onChange={(next) => onChange({ game, options: next ? { preset: next } : undefined })}
          />
        )}
      </div>
      <Problem path={["options"]} label="Rules" />
      <details>
        <summary>Change single rules</summary>
        <div className="fields">
          {fields.map(([key, schema]) => (
            <SchemaField
              key={`${game} ${key}`}
              label={label(key)}
              path={["options", key]}
              schema={{ ...schema, default: preset?.[key] ?? schema.default }}
              value={options?.[key]}
              onChange={(value) => onChange({ game, options: { ...options, [key]: value } })}
            />
          ))}
        </div>
      </details>
    </Panel>
  );
}
