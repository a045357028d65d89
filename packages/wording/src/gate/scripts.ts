// Other scripts write ids and figures in their own ways, which the rules must not take for changes.

const FULL_WIDTH = /[！-～]/g;
const TO_ASCII = 0xfee0;
const OWN_DIGIT = /(?![0-9])\p{Nd}/gu;
/** Where an id or an address runs into a script that is written without spaces. */
const SEAM = /(?<=[!-~])(?=[^\p{ASCII}\p{sc=Latin}\p{M}])/gu;

/** Unicode keeps each script's digits in a run of ten, from zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero -= 1;
  return String((code - zero) % 10);
}

/** The text with ASCII digits, one mark between the groups of a figure, and a space at each seam. */
export function evened(text: string): string {
  return text
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - TO_ASCII))
    .replace(OWN_DIGIT, asciiDigit)
    .replace(/(?<=\d)[.٫٬](?=\d)/g, ",")
    .replace(SEAM, " ");
}

const FIGURE = /(?<![A-Za-z\d])\d+(?:,\d+|[\u00a0\u202f' ]\d{3}(?!\d))*/g;

/** The figures of an evened text, by their digits alone: 1,500 is 1.500 in German and 1 500 in French. */
export function figuresIn(text: string): Map<string, string> {
  return new Map((text.match(FIGURE) ?? []).map((figure) => [figure.replace(/\D/g, ""), figure]));
}
