import { type Database, storableJson } from "@ceteris/store";
import type { CustomArm } from "@ceteris/wording";

export async function listSavedArms({ query }: Database): Promise<CustomArm[]> {
  return (await query<{ arm: CustomArm }>("SELECT arm FROM saved_arms ORDER BY name")).map(({ arm }) => arm);
}

/** Replaces a saved arm of the same name. Studies hold their own copies, so none changes. */
export async function saveArm({ query }: Database, arm: CustomArm): Promise<void> {
  await query("INSERT INTO saved_arms (name, arm) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET arm = $2", [
    arm.name,
    storableJson(arm),
  ]);
}

export async function deleteSavedArm({ query }: Database, name: string): Promise<void> {
  await query("DELETE FROM saved_arms WHERE name = $1", [name]);
}
