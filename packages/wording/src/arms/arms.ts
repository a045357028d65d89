import type { Arm, ArmSpec, Treatment } from "../arm";
import { placeholder } from "../simulated/manners";
import { POLITENESS_ARMS } from "./politeness";
import { RANGE_ARMS } from "./range";

export const BUILT_IN_ARMS: readonly Arm[] = [...RANGE_ARMS, ...POLITENESS_ARMS];

export function armName(spec: ArmSpec): string {
  return typeof spec === "string" ? spec : spec.name;
}

export function armOf(spec: ArmSpec): Arm {
  if (typeof spec === "string") {
    const arm = BUILT_IN_ARMS.find(({ name }) => name === spec);
    if (!arm) throw new RangeError(`There is no built-in arm "${spec}".`);
    return arm;
  }
  const { name, instruction, prefix = "", suffix = "" } = spec;
  const treatment: Treatment = instruction
    ? { kind: "rewrite", condition: name, instruction, simulate: placeholder }
    : { kind: "edit", condition: name, apply: (text) => `${prefix}${text}${suffix}` };
  return { name, summary: instruction ?? "A fixed edit.", treatment: () => treatment };
}
