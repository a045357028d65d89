import type { AddCommand } from "../arguments";

export function addValidation(_command: AddCommand): void {}
