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
];
