/**
 * A command as it can be typed in the folder where Ceteris was started. Neither a clone nor a project that installed
 * the package has `ceteris` on its PATH, and `npx` finds it in both.
 */
export function commandLine(words: readonly string[]): string {
  const quoted = (word: string): string =>
    /^[\p{L}\p{N}_./:=@-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
  return ["npx", "ceteris", ...words.map(quoted)].join(" ");
}
