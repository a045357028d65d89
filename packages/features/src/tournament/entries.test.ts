import { modelsOf } from "@ceteris/experiment";
import { expect, it } from "vitest";
import { checkTournament } from "./check";

it("takes a model with settings as an entrant", () => {
  const hard = { model: "lab/m", as: "hard", reasoning: "high" };
  const spec = checkTournament({ name: "t", entrants: [{ model: hard }, { model: "lab/m" }] });
  expect(modelsOf(spec)).toContainEqual(expect.objectContaining({ entry: hard }));
});
