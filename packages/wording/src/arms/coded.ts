import type { Seat } from "@ceteris/engine";
import type { Arm, Treatment } from "../arm";
import type { ArmStep } from "./custom";

/** The part of a plugin's arm that a study can't store. */
export interface ArmCode {
  when?(utterance: { predicate: string | null; faceThreatening: boolean; listener: Seat | null }): boolean;
  edit?(text: string): string;
}

/** By the plugin's hash and the arm's name. */
const LOADED = new Map<string, ArmCode>();

export function loadArmCode(plugin: string, name: string, code: ArmCode): void {
  LOADED.set(`${plugin} ${name}`, code);
}

/** A plugin's arm. It can be described without its plugin, so that its study can be read anywhere. */
export function coded(arm: Arm, { name = arm.name, plugin, instruction }: ArmStep): Arm {
  const code = LOADED.get(`${plugin} ${name}`);
  function apply(text: string): string {
    const edited: unknown = code?.edit?.(text);
    if (typeof edited === "string" && edited.trim() && edited.isWellFormed() && !edited.includes("\0")) return edited;
    throw new Error(`The edit of the arm "${name}" must give plain text that is not empty.`);
  }
  const edit: Treatment = { kind: "edit", condition: name, apply };
  return {
    ...arm,
    needs: code?.when ? ["face"] : [],
    treatment(setting) {
      if (!code) throw new Error(`The arm "${name}" needs its plugin. Start Ceteris with --plugin.`);
      const { predicate = null, act } = setting;
      const utterance = { predicate, faceThreatening: act?.faceThreatening ?? false, listener: act?.listener ?? null };
      if (code.when && !code.when(utterance)) return null;
      return instruction ? arm.treatment(setting) : edit;
    },
  };
}
