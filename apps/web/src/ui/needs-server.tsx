import { createContext, type ReactNode, use } from "react";

/** False in a shared site, whose pages read files. */
export const HasServer = createContext(true);

export function useHasServer(): boolean {
  return use(HasServer);
}

/** A control that changes something, or asks for what a shared site does not hold. A site leaves it out. */
export function NeedsServer({ children }: { children: ReactNode }): ReactNode {
  return useHasServer() && children;
}
