// Postgres can hold neither NUL nor half of a surrogate pair, and a model may send both. Each is stored as the
// noncharacter U+FFFF and four hex digits, so that it comes back exactly.

export function encodeText(text: string): string {
  return text.replace(
    /[\0\uffff\p{Surrogate}]/gu,
    (unit) => `\uffff${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function decodeText(text: string): string {
  return text.replace(/\uffff([0-9a-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
