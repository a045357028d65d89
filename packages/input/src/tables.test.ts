import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "./errors";
import { formatTable } from "./format-table";
import { parseTable } from "./parse-table";

const read = (text) => parseTable(text, "t.csv", ["item", "x"]).rows.map((row) => [row.text("item"), row.number("x")]);

describe("reading a table", () => {
  it.each([
    ["plain", "item,x\na,-1.125\nb,\n"],
    ["from Windows", "\uFEFFitem,x\r\na,-1.125\r\nb,\r\n"],
    ["with mixed line ends", "item,x\ra,-1.125\r\nb,\n"],
    ["with semicolons and decimal commas", "sep=;\nitem;x\na;-1,125\nb;#N/A"],
    ["with semicolons and decimal points", "item;x;y\na;-1.125;0.5\nb;;"],
    ["with quoted decimal commas", 'item,x,y\na,"-1,125","0,5"\nb,,'],
    ["with tabs", "x\titem\n-1.125\ta\n\tb"],
    ["from R", '"","item","x"\n"1","a",-1.125\n"2","b",NA'],
    ["from R's write.table", '"item"\t"x"\n"1"\t"a"\t-1.125\n"2"\t"b"\tNA'],
    ["from pandas with its index reset", "index,item,x\n0,a,-1.125\n1,b,"],
    ["from pandas twice", ",Unnamed: 0,item,x\n0,0,a,-1125e-3\n1,1,b,nan"],
    ["typed by hand", " Item , X \n a , −1.125 \n\n  \n b , n/a "],
    ["under a title", 'Our "pilot, by item\n,\nitem,x\n,\na,-1.125\nb,\n,'],
    ["with spare columns", "item,x,,\na,-1.125,,\nb,,,"],
    ["with a separator after each row", "item,x\na,-1.125,\nb,,"],
  ])("%s", (_, text) => {
    expect(read(text)).toEqual([
      ["a", -1.125],
      ["b", null],
    ]);
  });

  it("keeps the spelling of columns, drops an index, and counts TRUE as 1", () => {
    const { columns, rows } = parseTable(",ITEM,Ann\n1,none,TRUE", "t.csv", ["item"]);
    expect(columns).toEqual(["ITEM", "Ann"]);
    expect([rows[0].text("item"), rows[0].number("Ann"), rows[0].text("absent")]).toEqual(["none", 1, null]);
  });

  it("drops the index that R names X, but no column X that holds anything else", () => {
    expect(parseTable("X,item,y\n1,a,0\n2,b,0", "t.csv", ["item"]).columns).toEqual(["item", "y"]);
    expect(parseTable("X,item,y\n2,a,0\n1,b,0", "t.csv", ["item"]).columns).toEqual(["X", "item", "y"]);
  });

  it("finds a column that is typed as words, and reads accents alike from any system", () => {
    const [row] = parseTable("Item,First Rater\nre\u0301sume\u0301,b", "t.csv", ["item", "first_rater"]).rows;
    expect([row.text("item"), row.text("first_rater")]).toEqual(["r\u00e9sum\u00e9", "b"]);
  });

  it.each([
    ["Our replies\ntext,label\nHi,a", ["text", "label"]],
    ["Our replies;;\r\n;;\r\ntext;label;\r\nHi;a;", ["text", "label"]],
    ["Replies, by rater\n\ntext\tlabel\nHi\ta", ["text", "label"]],
    ["text\nWait; no\nHi", ["text"]],
  ])("finds the header of %j with no column to look for", (text, columns) => {
    expect(parseTable(text, "t.csv", []).columns).toEqual(columns);
  });

  it.each([
    [["off-record", "Off record.", " OFF_RECORD", "ｏｆｆ–record"], Array(4).fill("off-record")],
    [
      ["1", "1.0", "1,0", "-1", "1.5"],
      ["1", "1", "1", "-1", "1.5"],
    ],
    [
      ["a", "A-", "A+", "none"],
      ["a", "a-", "a+", "none"],
    ],
    [["na", "N/A", "nan", "<NA>", ""], Array(5).fill(null)],
  ])("reads the labels %j as %j", (cells, labels) => {
    const { rows } = parseTable(["item;x", ...cells.map((cell) => `i;${cell}`)].join("\n"), "t.csv", ["item"]);
    expect(rows.map((row) => row.label("x"))).toEqual(labels);
  });

  it.each([
    ["item,x\n1,0,5\n2,0,7", "t.csv, line 2: the header has 2 cells and this row has 3"],
    [" \n\n", "t.csv is empty"],
    ["Title\nitem,y\na,1", 't.csv, line 2: the header lacks "x". It has: item, y.'],
    ["item,x,X\na,1,2", 't.csv, line 1, column 3: "X" is already the name of column 2'],
    ["item,,x\na,1,2", "t.csv, line 1, column 2: the column has no name, but has a value on line 2"],
    ["item,x\na,1\nb", 't.csv, line 3: the header has 2 cells and this row has 1. The row ends before column "x"'],
    ["item,x,y\na,1,2\nb,0,5,", "t.csv, line 3: the header has 3 cells and this row has 4"],
    ["a,1,2\nitem,x,y\nz,1,2", "t.csv, line 1: this looks like a row, but the header is below it"],
    ['item,x\na,1\n"b,1\nc,1', "t.csv, line 3: a quote is never closed"],
    ['item,x\n\na"b,1', "t.csv, line 3: a quote is out of place"],
    ['Title\r\nitem,x\r\n"a\r\nb",1\r\n\r\nc,0x10', 't.csv, line 6, column "x": "0x10" is not a number'],
    ["item,x\na,Inf", '"Inf" is not a number'],
    ["item,x\na,1e999", '"1e999" is too large'],
    ["item;x\na;1.234", 't.csv, line 2, column "x": "1.234" could be 1234 or a decimal'],
    ['item,x\na,"1,234"', '"1,234" could be 1234 or a decimal'],
    ["item;x\na;0.5\nb;0,5\nc;1,234", '"1,234" could be 1234 or a decimal'],
  ])("refuses %j", (text, message) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(message);
  });
});

describe("writing a table", () => {
  it("marks text that starts like a formula, and leaves numbers alone", () => {
    const rows = [
      ["=1+1", -1],
      ["-1", 1e-9],
      [" @a", true],
      ["a;=b", null],
      ["'tis", 0],
    ];
    expect(formatTable(["+a", "x"], rows)).toBe(`'+a,x\n'=1+1,-1\n'-1,1e-9\n' @a,1\n"a;=b",\n'tis,0\n`);
  });

  it("gives back any text and any number unchanged", () => {
    const awkward = fc.string({ unit: fc.constantFrom(..."='+-@ \u00a0\t\r\n\",;.1aé"), minLength: 1 });
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0);
    fc.assert(
      fc.property(fc.array(fc.tuple(awkward, number)), (rows) => {
        expect(read(formatTable(["item", "x"], rows))).toEqual(rows);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
