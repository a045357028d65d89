export { listed } from "@ceteris/experiment";

export const times = (count: number): string => ["once", "twice"][count - 1] ?? `${count} times`;
export const percent = (share: number): number => Number((100 * share).toFixed(4));

/** Joins the sentences that apply. */
export function prose(sentences: readonly unknown[]): string {
  return sentences.filter(Boolean).join(" ");
}
