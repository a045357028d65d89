import type { RefinerInput } from "@ceteris/wording/refiner";
import type { ReactNode } from "react";
import { useApi } from "../../api";
import { bindTo, ModelField, type Schema, SchemaField } from "../../forms";

const NUMBERS = [
  ["bestOf", "Best of"],
  ["temperature", "Refiner's temperature"],
  ["maxTokens", "Longest candidate (tokens)"],
  ["recent", "Recent events"],
] as const;

interface Props {
  refiner: RefinerInput | undefined;
  onChange(refiner: RefinerInput | undefined): void;
}

/** A refiner's model, and once there is one, its other settings. */
export function RefinerFields({ refiner, onChange }: Props): ReactNode {
  const arms = (useApi("GET /api/catalog", {}).data?.study as Schema | undefined)?.properties?.arms;
  const custom = (arms as { items?: Schema } | undefined)?.items?.anyOf?.find(({ properties }) => properties);
  const schemas = custom?.properties?.refiner?.properties ?? {};
  const bound = refiner && bindTo(refiner, (changes) => onChange({ ...refiner, ...changes }), ["refiner"]);
  return (
    <>
      <ModelField
        label="Refiner"
        path={["refiner", "model"]}
        help={schemas.model?.description}
        placeholder="None"
        value={refiner?.model}
        onChange={(model) => onChange(model ? { ...refiner, model } : undefined)}
      />
      {bound && (
        <>
          <ModelField label="Measurer" help={schemas.measurer?.description} placeholder="None" {...bound("measurer")} />
          {NUMBERS.map(([key, label]) => (
            <SchemaField key={key} label={label} schema={schemas[key]} {...bound(key)} />
          ))}
        </>
      )}
    </>
  );
}

/** The models that a refiner calls, for a form to ask their prices. */
export function refinerModels(refiner: RefinerInput | undefined): string[] {
  return [refiner?.model ?? [], refiner?.measurer ?? []].flat();
}
