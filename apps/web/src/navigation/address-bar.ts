// The browser's address, as it stands this moment. A shared site has a module of its own in place of this one.

export function currentSearch(): string {
  return location.search;
}

export function setAddress(address: string, mode: "push" | "replace"): void {
  history[mode === "push" ? "pushState" : "replaceState"](null, "", address);
}
