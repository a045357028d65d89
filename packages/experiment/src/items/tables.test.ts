import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "@ceteris/input";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { ITEMS_BYTES, parseItems, readItems } from "./read-items";

const read = (text: string, wanted: string[] = []) => parseItems(Buffer.from(text), "a.csv", wanted);
const texts = (text: string, wanted: string[] = []) => read(text, wanted).items.map((item) => item.text);

describe("a table of items", () => {
  it("keeps every cell as it was written", () => {
    const cells = ["NA", "None", "007", "=1+1", "'-1", "-", " I made that up. ", "cafe\u0301", '5" nail', ""];
    expect(texts(`id,text\n${cells.map((cell, row) => `r${row},${cell}`).join("\n")}`)).toEqual(cells);
  });

  it.each([
    ["semicolons and CRLF", "id;text\r\na;One, two\r\nb;Three\r\n"],
    ["a byte-order mark and blank lines", '\uFEFFid,text\n\na,"One, two"\n,\n  \nb,Three\n\n'],
    ["a trailing empty column", 'id,text,\na,"One, two",\nb,Three,\n'],
    ["a title", 'My items\n\nid,text\na,"One, two"\nb,Three'],
    ["a padded title", 'My items,\nid,text\na,"One, two"\nb,Three'],
    ["spaces after commas", 'id, text\na, "One, two"\nb, Three'],
    ["a row index", ',id,text\n0,a,"One, two"\n1,b,Three'],
    ["tabs, as Excel quotes them", 'id\ttext\na\t"One, two"\nb\tThree'],
    ["tabs, as R quotes them", '"id"\t"text"\n"1"\t"a"\t"One, two"\n"2"\t"b"\t"Three"'],
  ])("reads %s", (_, text) => {
    const items = [
      { id: "a", text: "One, two" },
      { id: "b", text: "Three" },
    ];
    expect(read(text).items).toEqual(items);
    expect(read(text, ["Text"]).items).toEqual(items);
  });

  it("reads UTF-16", () => {
    expect(parseItems(Buffer.from("\uFEFFid\ttext\r\na\tcafé", "utf16le"), "a.txt", []).items).toEqual([
      { id: "a", text: "café" },
    ]);
  });

  it("keeps a quoted cell's line breaks, and counts them in places", () => {
    expect(read('id,text\na,"One\r\n\r\ntwo"\n\nb,Three')).toEqual({
      items: [
        { id: "a", text: "One\r\n\r\ntwo" },
        { id: "b", text: "Three" },
      ],
      places: ["a.csv, line 2", "a.csv, line 6"],
    });
  });

  it.each([
    [["Well, I think so.", "Yes, it is."]],
    [["Plain", 'She said "no"; twice', '"No," she said', "a, b, c"]],
    [["a, b, c, d", "plain", "x, y", "z, w"]],
    [["One", "Two", "It costs 1,000", "Well, no"]],
  ])("reads one typed column: %j", (lines) => {
    const text = `text\n${lines.join("\n")}\n`;
    expect(texts(text)).toEqual(lines);
    expect(texts(`sep=,\n${text}`)).toEqual(lines);
    expect(texts(`A title\n\n${text}`, ["text"])).toEqual(lines);
  });

  it("takes unescaped quotes in tab-separated cells as text", () => {
    expect(texts('id\ttext\na\t"No," she said\nb\tHe said "yes"')).toEqual(['"No," she said', 'He said "yes"']);
  });

  it("reads back whatever a CSV writer wrote", () => {
    const cell = fc
      .string({ unit: fc.constantFrom(...'ab ,;"\n\t=.'), maxLength: 8 })
      .filter((text) => text.trim() !== "");
    const shape = fc.record({ delimiter: fc.constantFrom(",", ";", "\t"), quoted: fc.boolean() });
    fc.assert(
      fc.property(fc.array(cell, { minLength: 1 }), shape, (cells, options) => {
        const rows = [["id", "text"], ...cells.map((text) => ["r", text])];
        // A tab beside a line break can make a quoted cell look like two rows, which is refused.
        fc.pre(options.delimiter !== "\t" || !cells.some((text) => text.includes("\n") && text.includes("\t")));
        expect(texts(stringify(rows, options), ["text"])).toEqual(cells);
      }),
    );
  });

  it("reads one column as a spreadsheet quotes it", () => {
    expect(texts('text\n"Well, yes"\nPlain\n"A ""b"""\n"Two\nlines"')).toEqual([
      "Well, yes",
      "Plain",
      'A "b"',
      "Two\nlines",
    ]);
  });

  it.each([
    ['id\ttext\na\tPlain\nb\t"Quoted"', "line 3: the quotes round a cell could be part of its text"],
    ['id\ttext\na\t"Starts\nb\tends"', "line 2: the quotes round a cell could be"],
    ['text\nWell, yes\n"No, never"', "line 3: the quotes round a cell could be"],
    ['text\n"No," she said\n"Yes, ""sir"""', "line 3: the quotes round a cell could be"],
    ['text\nPlain\n"Open\nMore', "line 3: a quote is never closed"],
    ['id,text\na,"Open\nb,More', "line 2: a quote is never closed"],
    ['id,text\na,"He said "no" twice"', "line 2: a quote is out of place"],
    ["id,text\na,Well, yes", "line 2: the header has 2 cells and this row has 3"],
    ["text,Text\na,b", 'line 1, column 2: "Text" is already the name of column 1'],
    ["My sentences\nWell, yes\nNo, never", "line 1: this could be a title, or the name of the only column"],
    ["```csv\ntext\nHello\n```", "line 1: remove the ``` lines"],
    ["id,text\n", "a.csv has no items"],
    [" \n", "a.csv is empty"],
    [",,\n,,", "a.csv is empty"],
    ["id,text\na,\0", "binary file"],
  ])("refuses %j", (text, cause) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(cause);
  });

  it("names a field that the header lacks", () => {
    expect(() => read("id,text\na,b", ["answer"])).toThrow('a.csv, line 1: the header lacks "answer"');
  });
});

describe("a file of items", () => {
  it("goes by the name that it is shown under", async () => {
    const folder = mkdtempSync(join(tmpdir(), "items-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "upload"), "text\nHello");
    expect(await readItems(join(folder, "upload"), "a.csv", [])).toEqual({
      items: [{ text: "Hello" }],
      places: ["a.csv, line 2"],
    });
    await expect(readItems(join(folder, "none"), "b.csv", [])).rejects.toThrow(
      "Can't read b.csv: there is no such file",
    );
  });

  it("is refused if it is too large", () => {
    expect(() => parseItems(new Uint8Array(ITEMS_BYTES + 1), "a.csv", [])).toThrow(
      "larger than the limit of 64,000,000",
    );
  });
});
