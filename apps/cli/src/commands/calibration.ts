import type { AddCommand } from "../arguments";

export function addCalibration(_command: AddCommand): void {}
