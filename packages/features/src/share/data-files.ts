// A page that is opened from disk can't fetch, but it can load a script. So each data file is a script that hands over
// one string of base64, in which no text of a user's or a model's can act.
import { gzipSync } from "node:zlib";
import type { Censor } from "./secrets";

/** A plain value, or in brackets the place of an earlier entry in the same file. */
export type Part = string | number | boolean | null | [number];

/** One list or object. A file's last entry holds its replies, by address. */
export type Entry = Part[] | Record<string, Part>;

/** A file that is smaller than this, before it is compressed, takes in the next group of replies too. */
const SMALL = 256 * 1024;

/**
 * Replies, in numbered files. Within a file each list or object is stored once, however many replies hold it, so a
 * replay takes only the room of what it does not share with its baseline.
 */
export class DataFiles {
  readonly files = new Map<string, Uint8Array>();
  private readonly fileOf: Record<string, number> = {};
  private readonly places = new Map<string, number>();
  private entries: string[] = [];
  private replies: Record<string, Part> = {};
  private size = 0;

  constructor(private readonly censor: Censor) {}

  add(address: string, reply: unknown): void {
    this.replies[address] = this.partOf(reply);
    this.fileOf[address] = this.files.size;
  }

  /** Marks the end of some replies that are read together. */
  endGroup(): void {
    if (this.size > SMALL) this.endFile();
  }

  endFile(name = String(this.files.size)): void {
    if (this.entries.length === 0) return;
    const json = `[${[...this.entries, JSON.stringify(this.replies)].join()}]`;
    this.files.set(`${name}.js`, Buffer.from(`ceterisData("${name}","${gzipSync(json).toString("base64")}");\n`));
    this.places.clear();
    [this.entries, this.replies, this.size] = [[], {}, 0];
  }

  /** Ends with the index, which says what file has each address. The first page needs only file 0. */
  end(): Map<string, Uint8Array> {
    this.endFile();
    this.replies = { files: [this.entries.push(JSON.stringify(this.fileOf)) - 1] };
    this.endFile("index");
    return this.files;
  }

  private partOf(value: unknown): Part {
    if (typeof value === "string") return this.censor(value);
    if (typeof value !== "object" || value === null) return value as Part;
    const whole = JSON.stringify(value);
    const known = this.places.get(whole);
    if (known !== undefined) return [known];
    const entry = JSON.stringify(
      Array.isArray(value)
        ? value.map((each) => this.partOf(each))
        : Object.fromEntries(Object.entries(value).map(([key, each]) => [this.censor(key), this.partOf(each)])),
    );
    this.places.set(whole, this.entries.length);
    this.size += entry.length;
    return [this.entries.push(entry) - 1];
  }
}
