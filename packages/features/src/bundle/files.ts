// Reads the files of a bundle, which is a folder or a zip of one.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { errorCode, InputError } from "@ceteris/input";
import { sizeInWords } from "@ceteris/models";
import yauzl from "yauzl";

const BATCH_BYTES = 1024 * 1024;
const LINE_CHARACTERS = 64 * 1024 * 1024;

async function* inFolder(folder: string, path: string): AsyncGenerator<Buffer> {
  if (!(await stat(join(folder, path))).isFile()) throw new InputError("it is not a file");
  yield* createReadStream(join(folder, path), { highWaterMark: BATCH_BYTES });
}

/** The files may lie at the top of the zip, or in a folder there. */
async function* inZip(zip: string, path: string): AsyncGenerator<Buffer> {
  const archive = await yauzl.openPromise(zip);
  for await (const entry of archive.eachEntry()) {
    if ([entry.fileName, entry.fileName.replace(/^[^/]+\//, "")].includes(path))
      return yield* await archive.openReadStreamPromise(entry);
  }
  throw new InputError("it is missing");
}

/** A file's bytes, about a megabyte at a time. */
export async function* bytesOf(bundle: string, path: string, most = Number.POSITIVE_INFINITY): AsyncGenerator<Buffer> {
  let [batch, waiting, total] = [[] as Buffer[], 0, 0];
  try {
    for await (const chunk of ((await stat(bundle)).isDirectory() ? inFolder : inZip)(bundle, path)) {
      batch.push(chunk);
      [waiting, total] = [waiting + chunk.length, total + chunk.length];
      if (total > most) throw new InputError(`it is over the limit of ${sizeInWords(most)}`);
      if (waiting < BATCH_BYTES) continue;
      yield Buffer.concat(batch);
      [batch, waiting] = [[], 0];
    }
    yield Buffer.concat(batch);
  } catch (error) {
    const { message } = error as Error;
    const cause = { bad_input: message, ENOENT: "it is missing" }[String(errorCode(error))];
    throw new InputError(`${join(bundle, path)}: ${cause ?? `it can't be read (${errorCode(error) ?? message})`}.`);
  }
}

export async function checksumOf(bundle: string, path: string): Promise<{ bytes: number; sha256: string }> {
  const hash = createHash("sha256");
  let bytes = 0;
  for await (const chunk of bytesOf(bundle, path)) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  return { bytes, sha256: hash.digest("hex") };
}

export async function* lineBatches(bundle: string, path: string): AsyncGenerator<string[]> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let rest = "";
  try {
    for await (const chunk of bytesOf(bundle, path)) {
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
      rest = lines.pop() as string;
      if (rest.length > LINE_CHARACTERS)
        throw new InputError(`${join(bundle, path)}: a line is longer than the limit of 64 MB.`);
      if (lines.length > 0) yield lines;
    }
    rest += decoder.decode();
  } catch (error) {
    throw error instanceof TypeError ? new InputError(`${join(bundle, path)}: it is not UTF-8 text.`) : error;
  }
  if (rest !== "") yield [rest];
}
