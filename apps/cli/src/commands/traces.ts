import type { AddCommand } from "../arguments";

export function addTraces(_command: AddCommand): void {}
