import { createContext, type ReactNode, useContext } from "react";
import { useApi } from "../api/queries";
import { Input, type Labelled } from "../ui";

interface Props extends Labelled {
  placeholder?: string;
  value: string | undefined;
  onChange(model: string | undefined): void;
}

/** The names of the models that the form has given settings. */
export const EntryNames = createContext<readonly string[]>([]);

/** A model's name, with the entries' and those of the providers that are set up on offer. */
export function ModelField({ value = "", onChange, ...labelled }: Props): ReactNode {
  const ready = useApi("GET /api/providers", {}).data?.filter((provider) => provider.ready) ?? [];
  const entered = useContext(EntryNames);
  const suggestions = ready.flatMap(({ name, suggestedModels }) =>
    suggestedModels.map((model) => (model.startsWith(`${name}/`) ? model : `${name}/${model}`)),
  );
  return (
    <Input
      {...labelled}
      offers={[...entered, ...suggestions]}
      value={value}
      onChange={(text) => onChange(text.trim() || undefined)}
    />
  );
}
