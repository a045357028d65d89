import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Check } from "./check";

export function checkNode(version: string): Check {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return { name: "node", status: "ok", detail: `Node ${version}.` };
  return { name: "node", status: "fault", detail: `Node ${version} is too old.`, fix: "Install Node 20.19 or later." };
}

export function checkBuild(root: string, version: string): Check {
  const parts = { "the dashboard": "apps/web/.next/BUILD_ID", "the examples": "examples" };
  const missing = Object.entries(parts).flatMap(([part, path]) => (existsSync(join(root, path)) ? [] : part));
  const detail = `Ceteris ${version}, in ${root}`;
  if (missing.length === 0) return { name: "build", status: "ok", detail: `${detail}.` };
  const fix = 'In a clone, run "npm run build". Otherwise install Ceteris again.';
  return { name: "build", status: "fault", detail: `${detail}, lacks ${missing.join(" and ")}.`, fix };
}
