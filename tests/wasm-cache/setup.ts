import { execFileSync } from "node:child_process";
import { IS_NODE_20 } from "../process-settings";

/** Vitest calls this before any test. It takes seconds, and then nothing until Node or a dependency changes. */
export function setup() {
  const flags = ["--no-liftoff", "--no-wasm-lazy-compilation"];
  if (IS_NODE_20) execFileSync(process.execPath, [...flags, `${import.meta.dirname}/make.cjs`]);
}
