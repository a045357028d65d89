// Vitest runs this once, before any test.
import { makeTemplate } from "./home.fixture";
import { makeWasmCache } from "./wasm-cache/setup";

export async function setup() {
  await Promise.all([makeWasmCache(), makeTemplate()]);
}
