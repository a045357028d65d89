import { type ReactNode, useId } from "react";
import { useApi } from "../api/queries";
import { Field } from "../ui/fields";

interface Props {
  label: string;
  help?: ReactNode;
  placeholder?: string;
  value: string | undefined;
  onChange(model: string | undefined): void;
}

/** A model's name, with those of the providers that are set up on offer. */
export function ModelField({ label, help, placeholder, value = "", onChange }: Props): ReactNode {
  const list = useId();
  const ready = useApi("GET /api/providers", {}).data?.filter((provider) => provider.ready) ?? [];
  const suggestions = ready.flatMap(({ name, suggestedModels }) =>
    suggestedModels.map((model) => (model.startsWith(`${name}/`) ? model : `${name}/${model}`)),
  );
  return (
    <Field label={label} help={help}>
      {(control) => (
        <>
          <input
            {...control}
            list={list}
            spellCheck={false}
            placeholder={placeholder}
            value={value}
            onChange={({ target }) => onChange(target.value.trim() || undefined)}
          />
          <datalist id={list}>
            {suggestions.map((model) => (
              <option key={model} value={model} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}
