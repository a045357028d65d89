import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { IS_NODE_20 } from "../process-settings";

/** It takes seconds, and then nothing until Node or a dependency changes. */
export async function makeWasmCache() {
  const flags = ["--no-liftoff", "--no-wasm-lazy-compilation"];
  if (IS_NODE_20) await promisify(execFile)(process.execPath, [...flags, `${import.meta.dirname}/make.cjs`]);
}
