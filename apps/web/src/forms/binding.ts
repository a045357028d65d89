import type { Path } from "../ui";

interface Bound<Value> {
  path: Path;
  value: Value;
  onChange(value: unknown): void;
}

/** Gives the props that tie a field to one of `settings`, which lie at `above`. An emptied field unsets its setting. */
export function bindTo<Settings extends object>(
  settings: Settings,
  change: (changes: Partial<Settings>) => void,
  above: Path = [],
): <Key extends keyof Settings & string>(key: Key) => Bound<Settings[Key]> {
  return (key) => ({
    path: [...above, key],
    value: settings[key],
    onChange: (value) => change({ [key]: value === "" ? undefined : value } as Partial<Settings>),
  });
}
