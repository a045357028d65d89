import { usePathname, useSearchParams } from "next/navigation";
import { startTransition, useOptimistic } from "react";
import { type Params, withQuery } from "../api/client";
import { currentSearch, setAddress } from "./address-bar";

export interface UrlState {
  text(key: string): string | undefined;
  whole(key: string): number | undefined;
  /** This page's address with some values changed. An empty value is left out. */
  href(changes: Params): string;
  /** `replace` keeps small moves, such as steps and keystrokes, out of the browser's history. */
  set(changes: Params, mode?: "push" | "replace"): void;
  /** The props of a field that filters a list. A change goes back to the list's first page. */
  filter<Value>(key: string, value: Value): { value: Value; onChange(next: string): void };
}

/** A view's state, kept in the query string so that every view has an address. */
export function useUrlState(): UrlState {
  const path = usePathname();
  // The router reports a change a moment late, which would make a slider or a text box jump back. The early value
  // lasts only until the router settles, even if Back or a link has by then undone the change.
  const [search, showEarly] = useOptimistic(useSearchParams().toString());

  const values = Object.fromEntries(new URLSearchParams(search));
  const state: UrlState = {
    text: (key) => values[key] || undefined,
    whole: (key) => (/^-?\d+$/.test(values[key] ?? "") ? Number(values[key]) : undefined),
    href: (changes) => withQuery(path, { ...values, ...changes }),
    set(changes, mode = "push"): void {
      const address = withQuery(path, { ...Object.fromEntries(new URLSearchParams(currentSearch())), ...changes });
      startTransition(() => {
        setAddress(address, mode);
        showEarly(currentSearch());
      });
    },
    filter: (key, value) => ({ value, onChange: (next) => state.set({ [key]: next, page: null }) }),
  };
  return state;
}
