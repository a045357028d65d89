/** The last two of the flags depend on this version's V8. */
export const IS_NODE_20 = process.versions.node.startsWith("20.");

/**
 * For the processes of a test run. They load the same libraries again and again for brief work, so V8's usual thrift
 * with memory would cost a fifth of their time, in collecting garbage and in compiling what it had thrown away.
 */
export const V8_FLAGS = [
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  "--initial-old-space-size=500",
  "--no-flush-bytecode",
  "--no-memory-reducer",
  "--no-incremental-marking",
  // Optimizing code that soon stops running would cost nearly another tenth, and so would compiling Postgres anew.
  ...(IS_NODE_20 ? ["--ticks-before-optimization=40", `--require=${import.meta.dirname}/wasm-cache/load.cjs`] : []),
];

/** In a process that runs one command, V8 would spend a third of the time optimizing code that runs only briefly. */
export const BRIEF_FLAGS = [...V8_FLAGS, "--liftoff-only", "--no-opt"];

/** Otherwise glibc hands freed memory back to Linux at once, and takes it again a small page at a time. */
export const MEMORY_SETTINGS = {
  GLIBC_TUNABLES: [
    "hugetlb=1",
    "trim_threshold=268435456",
    "mmap_threshold=33554432",
    "top_pad=16777216",
    "arena_max=2",
  ]
    .map((setting) => `glibc.malloc.${setting}`)
    .join(":"),
};
