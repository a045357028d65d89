import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { readText } from "./read-text";

const folder = await mkdtemp(join(tmpdir(), "ceteris-text-"));
afterAll(() => rm(folder, { recursive: true }));

async function saved(bytes) {
  const path = join(folder, "file.csv");
  await writeFile(path, bytes);
  return path;
}

const refusal = (cause) => ({ code: "bad_input", message: expect.stringContaining(cause) });

it.each([
  ["UTF-8", Buffer.from("café 狼")],
  ["UTF-8 with a mark", Buffer.from("\uFEFFcafé 狼")],
  ["UTF-16, low byte first", Buffer.from("\uFEFFcafé 狼", "utf16le")],
  ["UTF-16, high byte first", Buffer.from("\uFEFFcafé 狼", "utf16le").swap16()],
])("reads %s up to the limit", async (_, bytes) => {
  expect(await readText(await saved(bytes), bytes.length)).toBe("café 狼");
});

it.each([
  [Buffer.from("x".repeat(11)), "larger than the limit of 10 bytes"],
  [Buffer.from("PK\x03\x04\x14\0\0"), "binary"],
  [Buffer.from("a\r\ncafé\n", "latin1"), "line 2 is not UTF-8"],
  [Buffer.from("\uFEFFa\n\uD800b", "utf16le"), "line 2 is not UTF-16LE"],
])("refuses a file that it can't take as text (%#)", async (bytes, cause) => {
  await expect(readText(await saved(bytes), 10)).rejects.toMatchObject(refusal(cause));
});

it("keeps a replacement character that the text itself holds", async () => {
  expect(await readText(await saved("a\uFFFD"), 10)).toBe("a\uFFFD");
});

it("names a path that is no file", async () => {
  await expect(readText(join(folder, "no.csv"), 10)).rejects.toMatchObject(refusal("no.csv: there is no such file"));
  await expect(readText(folder, 10)).rejects.toMatchObject(refusal("it is a folder"));
});
