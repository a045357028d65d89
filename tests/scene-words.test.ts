import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openInstallation } from "./ceteris.fixture";
import { chats, GAME_WORDS, quiz } from "./scene-features.fixture";

const { command, write, folder } = await openInstallation();

async function said(...args) {
  const { status, stdout, stderr } = await command(args);
  expect(status, stderr).toBe(0);
  expect(`${stdout}${stderr}`.match(GAME_WORDS), `${stdout}${stderr}`).toBeNull();
  return { stdout, stderr };
}

async function reportOn({ name }, format) {
  await said("report", name, "--out", `${name}.${format}`);
  const text = readFileSync(join(folder, `${name}.${format}`), "utf8");
  expect(text.match(GAME_WORDS), text).toBeNull();
  return text;
}

test("a scene of turns is estimated, run, extended and reported with no word of a game", async () => {
  const file = write("quiz.yaml", JSON.stringify({ ...quiz, games: 4 }));
  const { stdout: estimate } = await said("run", file, "--dry-run");
  expect(estimate).toMatch(/== control ==.*host: What is 0 \+ 1\?.*== unsure ==.*student: Maybe 1\..*from 4 items/s);
  expect((await said("run", file)).stdout).toContain("4 clusters are too few");
  const { stdout, stderr } = await said("run", write("quiz.yaml", JSON.stringify(quiz)));
  expect(stdout).toMatch(/24 items in 8 clusters.*extended to 24 items.*under 20 clusters/s);
  expect(stderr).toContain("/24 items");
  for (const format of ["html", "tex"]) await reportOn(quiz, format);
  const report = await reportOn(quiz, "md");
  expect(report).toMatch(/24 items, in 8 clusters.*read from log-probabilities.*is simulated/s);
  // The manipulation check's table counts clusters too.
  expect(report).toMatch(/^\| range\.low +\| .*frequency.* 8 \|$/im);
  const changed = await command(["run", write("quiz.yaml", JSON.stringify({ ...quiz, games: 12 }))]);
  expect(changed.stderr).toContain("the number of items was 24 and is now 12. A study can only gain items");
});

test("so is a recorded conversation, and what can't be replayed is said before it starts", async () => {
  const scene = { ...chats.scene, items: write("chats.json", JSON.stringify(chats.scene.items)) };
  const { stderr } = await said("run", write("chats.yaml", JSON.stringify({ ...chats, scene, read: "sample" })));
  expect(stderr).toMatch(/^Left out: .*can't be replayed \(item 24\)/);
  const report = await reportOn(chats, "md");
  expect(report).toMatch(/read the control's wording.*no positive control.*were sampled, and not read/s);
  expect(report).not.toContain("An effect is ruled out when");
});
