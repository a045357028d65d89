import type { Perform } from "../runs/tasks";

export const perform: Perform = async () => null;
