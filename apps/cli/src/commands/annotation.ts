import type { AddCommand } from "../arguments";

export function addAnnotation(_command: AddCommand): void {}
