import { expect, it } from "vitest";
import { uploadsOf } from "./uploads";

const sent = (...paths) =>
  uploadsOf(paths.map((path) => ({ path, file: { name: path.split("/").at(-1) } }))).map(({ files }) =>
    files.map(({ path }) => path),
  );

it("tries any file given by itself, and of a folder only what may be a log", () => {
  expect(sent("notes.txt", "x/10.log", "x/9.json", "x/LICENSE", "x/._9.json", "x/game_logs.json")).toEqual([
    ["notes.txt"],
    ["x/9.json"],
    ["x/10.log"],
  ]);
});

it("sends each LLMafia folder as one game, without its other files", () => {
  expect(sent("1/config.json", "1/who_wins.txt", "1/real_names.txt", "2/who_wins.txt")).toEqual([
    ["1/config.json", "1/who_wins.txt"],
    ["2/who_wins.txt"],
  ]);
});

it("still sends a log that is dropped beside an LLMafia game's loose files", () => {
  expect(sent("config.json", "who_wins.txt", "real_names.txt", "a.log")).toEqual([
    ["a.log"],
    ["config.json", "who_wins.txt"],
  ]);
});
