/** Characters per token that ordinary text, at about four, does not reach over a whole prompt. */
const IMPLAUSIBLE_RATIO = 6;
const SUSPECT_RATIO = 5;
const LEAST_CONTEXT = 2048;

/** Notices, from a model's own count of tokens, that it was given less than was sent. */
export class CutDetector {
  private mostTokens = 0;
  private shortestAtMost = 0;

  wasCut(characters: number, promptTokens: number): boolean {
    if (promptTokens > this.mostTokens) [this.mostTokens, this.shortestAtMost] = [promptTokens, characters];
    if (characters > LEAST_CONTEXT && characters > promptTokens * IMPLAUSIBLE_RATIO) return true;
    const fillsContext = promptTokens >= LEAST_CONTEXT - 1 && (promptTokens + 1) % 1024 <= 1;
    if (!fillsContext || promptTokens < this.mostTokens) return false;
    // A whole prompt can come to a round count by chance, but a much longer one cannot come to the same count.
    this.shortestAtMost = Math.min(this.shortestAtMost, characters);
    return characters > promptTokens * SUSPECT_RATIO || characters > this.shortestAtMost * 1.1;
  }
}
