import type { AddCommand } from "../arguments";

export function addCorruption(_command: AddCommand): void {}
