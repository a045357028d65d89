// Text that already has apostrophes before such a start gains one too, so that reading undoes writing exactly.
const LIKE_A_FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** A leading apostrophe keeps a spreadsheet from running the text. */
export function guardFormula(text: string): string {
  return LIKE_A_FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && LIKE_A_FORMULA.test(cell) ? cell.slice(1) : cell;
}
