// What the pages use of Next's router, on the address's hash, which needs no help from a host.
import { createContext, use, useMemo, useSyncExternalStore } from "react";

/** The page that an address shows. */
export interface Place {
  params: Record<string, string>;
  /** The part of its path that follows the study's name. */
  segment: string | null;
}

interface Routing {
  place: Place | undefined;
  has(address: string): boolean;
}

export const RoutingContext = createContext<Routing>({ place: undefined, has: () => false });

function currentAddress(): string {
  return location.hash.slice(1);
}

function subscribe(onChange: () => void): () => void {
  addEventListener("popstate", onChange);
  return () => removeEventListener("popstate", onChange);
}

const searchIn = (address: string): string => /\?.*/s.exec(address)?.[0] ?? "";

export const pathIn = (address: string): string => address.replace(/[?#].*/s, "");

export function currentSearch(): string {
  return searchIn(currentAddress());
}

export function setAddress(address: string, mode: "push" | "replace"): void {
  history[mode === "push" ? "pushState" : "replaceState"](null, "", `#${address}`);
  dispatchEvent(new Event("popstate"));
}

export function usePathname(): string {
  return pathIn(useSyncExternalStore(subscribe, currentAddress));
}

export function useSearchParams(): URLSearchParams {
  const search = useSyncExternalStore(subscribe, currentSearch);
  return useMemo(() => new URLSearchParams(search), [search]);
}

export function useParams(): Place["params"] {
  return use(RoutingContext).place?.params ?? {};
}

export function useSelectedLayoutSegment(): string | null {
  return use(RoutingContext).place?.segment ?? null;
}

export function useRouter(): { push(address: string): void } {
  return { push: (address) => setAddress(address, "push") };
}
