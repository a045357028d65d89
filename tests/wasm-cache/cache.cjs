// Postgres and Prisma's query compiler are WebAssembly, which each process of a test run would compile again. They are
// compiled once, by make.cjs, and load.cjs hands them to a process. Only V8's own test functions can save compiled code.
const { hash } = require("node:crypto");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { setFlagsFromString } = require("node:v8");

const root = join(__dirname, "../..");
const version = hash("sha256", process.version + readFileSync(join(root, "package-lock.json")));

setFlagsFromString("--allow-natives-syntax");

module.exports = {
  folder: join(root, "node_modules/.cache/ceteris-wasm", version),
  serialize: new Function("module", "return new Uint8Array(%SerializeWasmModule(module))"),
  deserialize: new Function("code", "source", "return %DeserializeWasmModule(code.buffer, source)"),
  optimize: new Function("exported", "%WasmTierUpFunction(exported)"),
};
