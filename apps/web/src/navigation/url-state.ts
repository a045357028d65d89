import { usePathname, useSearchParams } from "next/navigation";
import { useEffect, useState } from "react";
import { type Params, withQuery } from "../api/client";

export interface UrlState {
  text(key: string): string | undefined;
  whole(key: string): number | undefined;
  /** This page's address with some values changed. An empty value is left out. */
  href(changes: Params): string;
  /** `replace` keeps small moves, such as steps and keystrokes, out of the browser's history. */
  set(changes: Params, mode?: "push" | "replace"): void;
}

const shownSearch = (): string => new URLSearchParams(location.search).toString();

/** A view's state, kept in the query string so that every view has an address. */
export function useUrlState(): UrlState {
  const path = usePathname();
  const search = useSearchParams().toString();
  // The router reports a change a moment late, which would make a slider or a text box jump back.
  const [ahead, setAhead] = useState<string | null>(null);
  useEffect(() => {
    if (search === shownSearch()) setAhead(null);
  }, [search]);

  const values = Object.fromEntries(new URLSearchParams(ahead ?? search));
  return {
    text: (key) => values[key] || undefined,
    whole: (key) => (/^-?\d+$/.test(values[key] ?? "") ? Number(values[key]) : undefined),
    href: (changes) => withQuery(path, { ...values, ...changes }),
    set(changes, mode = "push"): void {
      const address = withQuery(path, { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
      history[mode === "push" ? "pushState" : "replaceState"](null, "", address);
      setAhead(shownSearch());
    },
  };
}
