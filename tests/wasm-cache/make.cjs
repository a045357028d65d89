// Fills the cache. It is run with V8's quick compiler turned off, so that every function is optimized.
const { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
const { folder, serialize } = require("./cache.cjs");

if (!existsSync(folder)) {
  const sources = {
    postgres: readFileSync(join(dirname(require.resolve("@electric-sql/pglite")), "pglite.wasm")),
    prisma: Buffer.from(
      require("@prisma/client/runtime/query_compiler_fast_bg.postgresql.wasm-base64.js").wasm,
      "base64",
    ),
  };
  const partial = `${folder}.partial`;
  rmSync(dirname(folder), { recursive: true, force: true });
  for (const [name, source] of Object.entries(sources)) {
    mkdirSync(join(partial, name), { recursive: true });
    writeFileSync(join(partial, name, "source"), source);
    writeFileSync(join(partial, name, "code"), serialize(new WebAssembly.Module(source)));
  }
  renameSync(partial, folder);
}
