import { InputError } from "@ceteris/input";
import { expect, it } from "vitest";
import { row } from "./rows.fixture";
import { checkPaired, formatOutcomeTable, parseOutcomeTable } from "./table";

const HEADER = "game,unit,arm,replicate,x\n";

it("writes and reads the columns that describe a row apart from its outcomes", () => {
  const details = { model: "sim/fair", role: "seer", camp: "village", day: 1, fallbacks: 0 };
  const rows = [row("g1", "d1-P1", "low", 0, { x: -0.25, Y: null }, details), row("g1", "u", "low", 0, { x: 0, Y: 1 })];
  const text = formatOutcomeTable(rows, ["x", "Y"]);
  expect(text.split("\n")).toEqual([
    "game,unit,arm,replicate,model,role,camp,day,fallbacks,x,Y",
    "g1,d1-P1,low,0,sim/fair,seer,village,1,0,-0.25,",
    "g1,u,low,0,,,,,,0,1",
    "",
  ]);
  expect(parseOutcomeTable(text, "t.csv")).toEqual(rows);
});

it("reads a capitalised header as the usual one", () => {
  expect(parseOutcomeTable("Game,Unit,Arm,Replicate,Day,Votes_Received\ng,u,a,0,2,1", "t.csv")).toEqual([
    row("g", "u", "a", 0, { votes_received: 1 }, { day: 2 }),
  ]);
});

it("reads an outcome that is typed as words under its usual name", () => {
  expect(parseOutcomeTable("game,unit,arm,replicate,Votes received\ng,u,a,0,1", "t.csv")).toEqual([
    row("g", "u", "a", 0, { votes_received: 1 }),
  ]);
});

it.each([
  ["has one arm", `${HEADER}g,u,control,0,1\ng,v,control,0,1`, '"game" and "unit".'],
  ["names each row's unit apart", `${HEADER}g,u-control,control,0,1\ng,u-a,a,0,1`, '"game" and "unit".'],
  ["gives the arms other models", "game,unit,arm,replicate,model,x\ng,u,control,0,,1\ng,u,a,0,m,1", 'and "model".'],
])("says what pairs rows when a table %s", (_, text, keys) => {
  expect(() => checkPaired(parseOutcomeTable(text, "t.csv"), "t.csv")).toThrow(keys);
});

it("takes a pair whose outcomes are missing for a pair", () => {
  expect(() => checkPaired(parseOutcomeTable(`${HEADER}g,u,control,0,\ng,u,a,0,`, "t.csv"), "t.csv")).not.toThrow();
});

it("takes the same unit under two models as two rows", () => {
  expect(parseOutcomeTable("game,unit,arm,replicate,model,x\ng,u,a,0,m,1\ng,u,a,0,n,1", "t.csv")).toHaveLength(2);
});

it.each([
  [`${HEADER}g,u,a,0,1\ng,u,a,0.0,2`, 't.csv, line 3, column "replicate": line 2 already has game "g"'],
  [`${HEADER}g,u,a,0,high\ng,v,a,0,1`, 't.csv, line 2, column "x": "high" is not a number'],
  [`${HEADER}g,,a,0,1`, 't.csv, line 2, column "unit": the unit is missing'],
  [`${HEADER}NA,u,a,0,1`, 't.csv, line 2, column "game": the game is missing'],
  [`${HEADER}g,u,a,0.5,1`, 't.csv, line 2, column "replicate": it must be a whole number'],
  [`${HEADER}g,u,low,0,1\nh,u,Low,0,1`, 't.csv, line 3, column "arm": "Low" is "low" on line 2'],
  [`${HEADER}g,u,a,0,1\ng.,u,b,0,1`, 't.csv, line 3, column "game": "g." is "g" on line 2'],
  [`${HEADER}g,u,a,0,1\ng,ｕ,b,0,1`, 't.csv, line 3, column "unit": "ｕ" is "u" on line 2'],
  [`${HEADER}1,u,a,0,1\n1.0,u,b,0,1`, 't.csv, line 3, column "game": "1.0" is "1" on line 2'],
  ["game,unit,arm,replicate,x,y\ng,u,a,0,1,45%", 'column "y": "45%" is not a number'],
  ["game,unit,arm,replicate,x,y\ng,u,a,0,1,#DIV/0!", "Every column with a number in it is read as an outcome"],
  [`${HEADER}g,u,a,0,high`, "t.csv has no outcome column"],
  [HEADER, "t.csv has a header but no rows"],
  ["game,unit,arm,replicate,day\ng,u,a,0,1", "t.csv has no outcome column"],
])("refuses %j", (text, message) => {
  expect(() => parseOutcomeTable(text, "t.csv")).toThrow(InputError);
  expect(() => parseOutcomeTable(text, "t.csv")).toThrow(message);
});

it("won't write an outcome that would read back as a description", () => {
  expect(() => formatOutcomeTable([], ["Day"])).toThrow('"Day"');
});

it("skips and names the columns of text, and keeps an outcome that is all missing", () => {
  const skipped = [];
  const text = "game,unit,arm,replicate,x,notes,when,y\ng,u,a,0,1,seen 2 times,2026-05-01,\ng,u,b,0,2,,2026-05-02,NA";
  const rows = parseOutcomeTable(text, "t.csv", (columns) => skipped.push(...columns));
  expect(rows).toEqual([row("g", "u", "a", 0, { x: 1, y: null }), row("g", "u", "b", 0, { x: 2, y: null })]);
  expect(skipped).toEqual(["notes", "when"]);
});

it("marks a table with letters beyond ASCII as UTF-8, and reads it back", () => {
  const rows = [row("g", "u", "höflich", 0, { x: 1 })];
  const text = formatOutcomeTable(rows, ["x"]);
  expect(text).toMatch(/^\uFEFFgame,/);
  expect(parseOutcomeTable(text, "t.csv")).toEqual(rows);
});
