// A refusal says where its fault lies, as a path into the request. Each field knows its own path, so the two can meet.

import type { Refusal } from "@ceteris/runner";
import { createContext, type ReactNode, use, useEffect, useId, useLayoutEffect, useState } from "react";
import { settingLabel } from "../format";

export type FieldFault = NonNullable<Refusal["error"]["field"]>;
export type Path = readonly FieldFault["path"][number][];

interface Entry {
  id: string;
  path: Path;
  /** Its label, after those of the groups that hold it. */
  name: string;
  mark(problem: string | undefined): void;
}

/** Gives the address of a setting's explanation in the manual. */
export type Explain = (path: Path) => string | undefined;

interface Scope {
  fields: Set<Entry>;
  /** Of the group that is being drawn. */
  path: Path;
  labels: readonly string[];
  explain?: Explain;
}

const ScopeContext = createContext<Scope | null>(null);

/** The fields of one request. */
export function FieldScope({ explain, children }: Pick<Scope, "explain"> & { children: ReactNode }): ReactNode {
  const [fields] = useState(() => new Set<Entry>());
  return <ScopeContext value={{ fields, path: [], labels: [], explain }}>{children}</ScopeContext>;
}

/** The paths of the fields in it go on from `path`. `label` tells it from others that have the same fields. */
export function Within({ path, label, children }: { path: Path; label?: string; children: ReactNode }): ReactNode {
  const scope = use(ScopeContext);
  const labels = [...(scope?.labels ?? []), ...(label ? [label] : [])];
  return <ScopeContext value={scope && { ...scope, path: [...scope.path, ...path], labels }}>{children}</ScopeContext>;
}

/** Makes a field known by its path. `problem` is set while a refusal of it is shown. */
export function useField(path: Path | undefined, label: string): { id: string; problem?: string; manual?: string } {
  const [id, scope] = [useId(), use(ScopeContext)];
  const [problem, mark] = useState<string>();
  const whole = scope && path && [...scope.path, ...path];
  const [fields, key] = [scope?.fields, whole && JSON.stringify(whole)];
  const name = [...(scope?.labels ?? []), label].filter(Boolean).join(" › ");
  useLayoutEffect(() => {
    if (!key) return;
    const entry = { id, path: JSON.parse(key), name, mark };
    fields?.add(entry);
    return () => void fields?.delete(entry);
  }, [fields, id, key, name]);
  return { id, problem, manual: whole ? scope.explain?.(whole) : undefined };
}

const startsWith = (path: Path, start: Path): boolean => start.every((step, index) => step === path[index]);

/** The field that holds the setting, or else the first that holds a part of it. */
function fieldAt(fields: readonly Entry[], path: Path): Entry | undefined {
  const holders = fields.filter((field) => startsWith(path, field.path)).sort((a, b) => b.path.length - a.path.length);
  return holders[0] ?? fields.find((field) => startsWith(field.path, path));
}

const labelsOf = (path: Path): string[] => path.flatMap((step) => (typeof step === "string" ? settingLabel(step) : []));

function unfold(id: string): void {
  const folded = document.getElementById(id)?.closest("details:not([open])");
  if (!folded) return;
  folded.setAttribute("open", "");
  unfold(id);
}

export function goToField(id: string): void {
  unfold(id);
  document.getElementById(id)?.scrollIntoView({ block: "center" });
  document.getElementById(id)?.focus({ preventScroll: true });
}

/**
 * Marks the field at fault for as long as the caller is shown, and gives its name and its id. With `focus` it also goes
 * there, which would be wrong while the user is typing.
 */
export function useMarked({ path, problem }: FieldFault, focus = false): { name: string; id?: string } {
  const scope = use(ScopeContext);
  const [found, setFound] = useState<{ name: string; id: string }>();
  const [fields, key] = [scope?.fields, JSON.stringify([...(scope?.path ?? []), ...path])];
  useEffect(() => {
    const whole: Path = JSON.parse(key);
    // Every run keeps its models under `models`, though some requests name them at the top.
    const tries = whole[0] === "models" ? [whole, whole.slice(1)] : [whole];
    for (const tried of tries) {
      const field = fieldAt([...(fields ?? [])], tried);
      if (!field) continue;
      const part = labelsOf(tried.slice(field.path.length));
      field.mark(part.length > 0 ? `${part.join(" › ")}: ${problem}` : problem);
      setFound({ id: field.id, name: [field.name, ...part].join(" › ") });
      (focus ? goToField : unfold)(field.id);
      return () => field.mark(undefined);
    }
    setFound(undefined);
  }, [fields, key, problem, focus]);
  return found ?? { name: labelsOf(path).join(" › ") };
}
