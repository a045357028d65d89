import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getBOMEncoding } from "whatwg-encoding";
import { errorCode, InputError } from "./errors";

const CAUSES = new Map<unknown, string>([
  ["ENOENT", "there is no such file"],
  ["ENOTDIR", "there is no such file"],
  ["EISDIR", "it is a folder, not a file"],
  ["EACCES", "permission is denied"],
  ["EPERM", "permission is denied"],
  ["EBUSY", "another program has it open"],
  ["ELOOP", "its links go round in a circle"],
  ["ENAMETOOLONG", "its name is too long"],
]);

function refusal(name: string, cause: string): InputError {
  return new InputError(`Can't read ${name}: ${cause}.`);
}

export function checkSize(size: number, maxBytes: number, name: string): void {
  if (size > maxBytes) throw refusal(name, `it is larger than the limit of ${maxBytes.toLocaleString("en")} bytes`);
}

/** `name` is what errors call the file. */
export async function readBytes(path: string, maxBytes: number, name: string): Promise<Uint8Array> {
  // A pipe has no size to check beforehand, so read one byte past the limit.
  const bytes = await buffer(createReadStream(path, { end: maxBytes })).catch((error: unknown) => {
    const cause = CAUSES.get(errorCode(error));
    throw cause ? refusal(name, cause) : error;
  });
  checkSize(bytes.length, maxBytes, name);
  return bytes;
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  return decodeText(await readBytes(path, maxBytes, path), path);
}

/** Text in UTF-8, or in UTF-16 with a byte-order mark. The mark is dropped. */
export function decodeText(bytes: Uint8Array, name: string): string {
  // The library's own `decode` would put U+FFFD in place of bad bytes, and so change a user's words unseen.
  const encoding = getBOMEncoding(bytes) ?? "UTF-8";
  const lenient = new TextDecoder(encoding).decode(bytes);
  if (lenient.includes("\0")) {
    throw refusal(
      name,
      "it is a binary file, such as a workbook or an archive. Save it as text (a table as CSV) in UTF-8",
    );
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = lenient.slice(0, lenient.indexOf("\uFFFD")).split(/\r\n|\n|\r/).length;
    throw refusal(name, `line ${line} is not ${encoding} text. Save it as UTF-8 (in Excel, "CSV UTF-8")`);
  }
}
