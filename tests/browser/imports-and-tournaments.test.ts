import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { AIWOLF, arena, avalon, kaggle, LLMAFIA } from "../../packages/features/src/import/logs/samples.fixture";
import { eventually, inBrowser } from "./dashboard.fixture";

const HOSTILE = "<img src=x onerror=window.hit=1>";

function mafiaFolder(parent) {
  const folder = join(parent, "0007");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries({ ...LLMAFIA, "real_names.txt": "Someone Real: Ann" }))
    writeFileSync(join(folder, name), text);
  return folder;
}

inBrowser("imports and tournaments", (lab) => {
  const { api, button, link, field, see, ceteris } = lab;
  const { command, write, folder } = ceteris;

  test("by command, logs import once, and none is stored beside a broken one", async () => {
    const [log, broken] = [write("a.log", AIWOLF), write("b.log", AIWOLF.replace("1,vote,2,4", "1,vote"))];
    expect(await command(["import", log, broken, "--json"])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/^ceteris: b.log, line 15: [^\n]+\n$/),
    });
    mafiaFolder(join(folder, "games"));
    write("games/game_partial.json", JSON.stringify(arena({ success: false, exiled: null }, { winner: "" })));
    const copy = write("copy.txt", Buffer.from(`\ufeff${AIWOLF.replaceAll("\n", "\r\n")}`, "utf16le"));
    expect((await command(["import", log, "games", copy, "--json"])).json).toMatchObject([
      { file: "a.log", format: "aiwolf", players: 5, utterances: 3, votes: 5, winner: "village", added: true },
      { file: join("games", "0007"), format: "llmafia", utterances: 2, votes: 3, winner: "mafia" },
      { format: "werewolf-arena", utterances: 2, votes: 0, winner: null },
      { file: "copy.txt", game: 1, added: false },
    ]);
    const counts = ["games", "utterances", "votes"].map((table) => `(SELECT count(*)::int FROM ${table}) AS ${table}`);
    expect(await ceteris.sql(`SELECT ${counts.join(", ")}`)).toEqual([{ games: 3, utterances: 7, votes: 8 }]);
  });

  test("by command, a tournament pauses within its budget, and then resumes and grows with no call made twice", async () => {
    const { standIn } = lab;
    const entrants = ["--entrant", "standin/any,name=real,side=first", "--entrant", "standin/any,side=second"];
    const settings = ["--name", "cup", "--price", "standin/any=0,1000", "--json", ...entrants];
    const play = (...more) => command(["play", "sotopia", ...settings, ...more], { STANDIN_BASE_URL: standIn.url });
    const paused = await play("--games", "2", "--budget", "1.1");
    expect([paused.status, paused.json.status]).toEqual([3, "paused"]);
    expect(paused.json.spend.costUsd).toBeGreaterThan(0);
    expect(paused.json.spend.costUsd).toBeLessThanOrEqual(1.1);
    const { json } = await play("--games", "3", "--budget", "100");
    expect(json).toMatchObject({ status: "done", games: 3, deals: 3, scores: { overall: expect.any(Number) } });
    expect(json.notes).toEqual([expect.stringContaining("extended from 2 deals")]);
    expect(standIn.stats.answered).toBe(json.modelCalls);
  });

  test("dropped logs can be browsed, and their talk stays text", async () => {
    const { page } = lab;
    await page.goto("/imports");
    await page.locator(".loaded").waitFor();
    await field("Collection").fill("mixed");
    const log = AIWOLF.replace("Bo is a wolf.", HOSTILE);
    const files = {
      "a.log": log,
      "again.log": log,
      "broken.log": `${log}oops`,
      "episode.json": JSON.stringify({ ...kaggle(), steps: ["x".repeat(4_000_000)] }),
    };
    const dataTransfer = await page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await page.getByText("Drop logs or folders here").dispatchEvent("drop", { dataTransfer });
    await see("broken.log, line 25");
    await link("mixed, game 2").waitFor();
    const upload = page.waitForRequest((request) => request.method() === "POST");
    await page.locator("input[webkitdirectory]").setInputFiles(mafiaFolder(folder));
    const sent = (await upload).postDataJSON().files.map(({ path }) => path);
    expect(sent.sort()).toEqual(
      Object.keys(LLMAFIA)
        .map((name) => `0007/${name}`)
        .sort(),
    );
    await eventually(() => page.locator(".tag").allTextContents()).toEqual([
      ...["Imported", "Already here", "Not imported"],
      ...["Imported", "Imported"],
    ]);

    await link("mixed").click();
    await link("Game 1").click();
    await see(HOSTILE);
    await see("Imported games can't be replayed");
    expect(await page.evaluate(() => window.hit)).toBeUndefined();
    expect(await page.getByRole("button", { name: /What if|Prompts/ }).count()).toBe(0);
  });

  test("an imported game's seat view has what the seat knew, though the log leaves it out", async () => {
    const logs = { "a.json": JSON.stringify(avalon()), "b.log": AIWOLF.replace("VILLAGER,ALIVE", "MEDIUM,ALIVE") };
    for (const [path, text] of Object.entries(logs))
      await api("/imports", { collection: "known", files: [{ path, base64: btoa(text) }] });
    const cards = () => lab.page.getByRole("list", { name: "Seats" }).locator(".hint").allTextContents();
    await lab.page.goto("/imports/known/games/1?seat=P1");
    await see("player-3 (P3) is evil.");
    expect(await cards()).toEqual(["merlin", "unknown", "evil"]);
    await lab.page.goto("/imports/known/games/2?seat=P1&step=99");
    await eventually(cards).toEqual(["medium", "werewolf · executed", "unknown", "human · executed", "unknown"]);
    await lab.page.getByLabel("Seen by").selectOption("P3");
    await eventually(cards).toEqual(["unknown", "werewolf · executed", "seer", "unknown · executed", "unknown"]);
  });

  test("a tournament goes from the form to its standings, grows, and shows each entrant's calls", async () => {
    const { page } = lab;
    await page.goto("/tournaments");
    await link("New tournament").click();
    await field("Name").fill("styles");
    await field("Deals").fill("2");
    await field("Game").selectOption("onuw");
    const second = page.getByRole("group", { name: "Entrant 2" });
    await second.getByLabel("Style").selectOption("react");
    await second.getByLabel("Side").selectOption("wolves");
    await second.getByLabel("Shown as").fill("thinker");
    await see("2 line-ups on each deal");
    await button("Launch the tournament").click();
    await page.getByRole("region", { name: "Size" }).waitFor();

    await button("Extend").click();
    await field("Deals in all").fill("3");
    await page.getByRole("dialog").getByRole("button", { name: "Extend" }).click();
    await see("It was extended from 2 deals");
    await see("Over 3 complete deals");
    await page.getByRole("region", { name: "Paired differences" }).getByText("thinker − sim/fair").waitFor();
    const { lineUps } = await api("/tournaments/styles");
    expect(lineUps.map(({ lineUp, games }) => [lineUp.wolves, games])).toEqual([
      ["sim/fair", 3],
      ["thinker", 3],
    ]);

    await link("Games").click();
    await link("Game 2").click();
    await see(/Played by .*thinker/);
    const { playedBy, transcript } = await api("/tournaments/styles/games/2");
    const speaks = ({ type, seat }) => type === "said" && playedBy[seat] === "thinker";
    const turn = page.locator(`[data-position="${transcript.events.find(speaks).position}"]`);
    await turn.getByRole("button", { name: "Prompts" }).click();
    await page.getByRole("dialog").getByText("sim/biased").first().waitFor();
    await page.keyboard.press("Escape");
    await page.getByLabel("Seen by").selectOption("P1");
    await see("This is only what P1 saw");
    await eventually(() => page.getByText("Played by").count()).toBe(0);
  });

  test("a long entrant's name keeps its end, on a laptop and on a phone", async () => {
    const { page } = lab;
    const names = ["first", "second"].map((end) => `${"a-model-with-a-long-name-".repeat(2)}${end}`);
    const entrants = names.map((name) => ({ name, model: "sim/fair" }));
    await api("/tournaments", {
      name: "long",
      game: "onuw",
      options: { players: 3, talkRounds: 1 },
      deals: 1,
      entrants,
    });
    await lab.finished("/tournaments/long");
    await page.goto("/tournaments/long");
    const chart = page.getByRole("group", { name: "Win rates by side" });
    const inSight = () =>
      chart.evaluate((svg) =>
        [...svg.querySelectorAll("text")]
          .filter((text) => text.getBoundingClientRect().right <= svg.getBoundingClientRect().right + 1)
          .map((text) => text.textContent)
          .join(""),
      );
    for (const width of [1366, 390]) {
      await page.setViewportSize({ width, height: 768 });
      for (const name of names) await eventually(inSight).toContain(name);
    }
  });
});
