// Runs before anything else in a process. While a compiled module is alive, V8 gives it to every thread that asks to
// compile the same bytes, so the product's code is unchanged. If V8 refuses the saved code, it compiles as usual.
const { existsSync, readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { isMainThread } = require("node:worker_threads");
const { folder, serialize, deserialize, optimize } = require("./cache.cjs");

/** A module that exports one empty function, `f`. */
const EMPTY = "0061736d0100000001040160000003020100070501016600000a040102000b";
/** Where saved code has a hash of V8's flags. Those that differ here only say when to compile, and how much memory to use. */
const FLAGS_AT = 12;

if (isMainThread && existsSync(folder)) {
  const empty = new WebAssembly.Module(Buffer.from(EMPTY, "hex"));
  optimize(new WebAssembly.Instance(empty).exports.f);
  const flags = serialize(empty).subarray(FLAGS_AT, FLAGS_AT + 4);
  module.exports = readdirSync(folder).map((name) => {
    const code = readFileSync(join(folder, name, "code"));
    code.set(flags, FLAGS_AT);
    return deserialize(code, readFileSync(join(folder, name, "source")));
  });
}
