import type { AddCommand } from "../arguments";

export function addReport(_command: AddCommand): void {}
