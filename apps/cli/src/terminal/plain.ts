/** Text from a file or a model must not be able to move the cursor or recolour the terminal. */
export function plain(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\ufffd");
}
