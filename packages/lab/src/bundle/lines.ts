import { createReadStream } from "node:fs";
import { errorCode, InputError } from "@ceteris/models";

const BATCH_BYTES = 1024 * 1024;
const LINE_CHARACTERS = 64 * 1024 * 1024;

/** A text file's lines, about a megabyte at a time. */
export async function* lineBatches(path: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let rest = "";
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: BATCH_BYTES })) {
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
      rest = lines.pop() as string;
      if (rest.length > LINE_CHARACTERS) throw new InputError(`${path}: a line is longer than the limit of 64 MB.`);
      if (lines.length > 0) yield lines;
    }
    rest += decoder.decode();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error instanceof TypeError ? "it is not UTF-8 text" : `it can't be read (${errorCode(error)})`;
    throw new InputError(`${path}: ${cause}.`);
  }
  if (rest !== "") yield [rest];
}
