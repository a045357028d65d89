import { InputError } from "@ceteris/input";
import { type AsyncFlateStreamHandler, Unzip, UnzipInflate, unzipSync } from "fflate";
import { Decompress } from "fzstd";
import type { Fault } from "./item";

const ENTRY_BYTES = 256_000_000;
const UNPACKED_BYTES = 2_000_000_000;
/** The reader goes one call deeper for each entry in a piece, so the pieces are small. */
const PIECE_BYTES = 16_384;

/** Zstandard, which fflate lacks, under its number in the zip format. */
class UnzipZstd {
  static compression = 93;
  ondata!: AsyncFlateStreamHandler;
  private readonly stream = new Decompress((data, final) => this.ondata(null, new Uint8Array(data), Boolean(final)));

  push(chunk: Uint8Array, final: boolean): void {
    this.stream.push(chunk, final);
  }
}

/** Unpacks the entries whose names match, one at a time, so that a large archive is never in memory whole. */
export function eachEntry(
  bytes: Uint8Array,
  names: RegExp,
  fault: Fault,
  use: (name: string, content: Uint8Array) => void,
): void {
  const unread = new Set<string>();
  let unpacked = 0;
  const unzip = new Unzip((entry) => {
    if (!names.test(entry.name)) return;
    const pieces: Uint8Array[] = [];
    const before = unpacked;
    entry.ondata = (error, piece, final): void => {
      if (error) throw error;
      unpacked += piece.length;
      if (unpacked - before > ENTRY_BYTES) fault(`${entry.name} in it unpacks to more than ${ENTRY_BYTES / 1e6} MB`);
      if (unpacked > UNPACKED_BYTES) fault(`it unpacks to more than ${UNPACKED_BYTES / 1e9} GB`);
      pieces.push(piece);
      if (!final) return;
      unread.delete(entry.name);
      use(entry.name, Buffer.concat(pieces.splice(0)));
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  unzip.register(UnzipZstd);
  try {
    // The list at the archive's end shows whether any of it is missing.
    unzipSync(bytes, {
      filter({ name }): boolean {
        if (names.test(name)) unread.add(name);
        return false;
      },
    });
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      unzip.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    fault(`it is not a whole zip archive (${(error as Error).message})`);
  }
  for (const name of unread) fault(`${name} in it is damaged`);
}
