import type { StudyInput } from "@ceteris/experiment";
import type { ReactNode } from "react";
import { AmountInput, Within } from "../ui";

const KINDS = [
  ["input", "Input"],
  ["cachedInput", "Cached input"],
  ["cacheWrite", "Written to the cache"],
  ["output", "Output"],
] as const;

interface Props {
  prices: StudyInput["prices"];
  models: readonly string[];
  onChange(prices: StudyInput["prices"]): void;
}

export function Prices({ prices = {}, models, onChange }: Props): ReactNode {
  function setPrice(model: string, kind: string, text: string): void {
    const price = { ...prices[model], [kind]: text === "" ? undefined : Number(text) };
    const { [model]: _, ...others } = prices;
    const given = Object.values(price).some((value) => value !== undefined);
    onChange((given ? { ...others, [model]: price } : others) as StudyInput["prices"]);
  }
  const priced = [
    ...new Set([...models.filter((model) => model && !model.startsWith("sim/")), ...Object.keys(prices)]),
  ];
  if (priced.length === 0) return null;
  return (
    <details>
      <summary>Prices</summary>
      <div className="stack">
        <p className="hint">US dollars per million tokens, for a model whose price is unknown or differs.</p>
        {priced.map((model) => (
          <fieldset key={model}>
            <legend>{model}</legend>
            <Within path={["prices", model]} label={`Price of ${model}`}>
              <div className="fields">
                {KINDS.map(([kind, name]) => (
                  <AmountInput
                    key={kind}
                    label={name}
                    path={[kind]}
                    value={prices[model]?.[kind] ?? ""}
                    onChange={(text) => setPrice(model, kind, text)}
                  />
                ))}
              </div>
            </Within>
          </fieldset>
        ))}
      </div>
    </details>
  );
}
