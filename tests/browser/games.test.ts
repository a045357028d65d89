import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { eventually, inBrowser } from "./dashboard.fixture";
import { watchSite } from "./share.fixture";

const TINY = { games: 1, controls: 1, arms: [{ name: "well", prefix: "Well, " }] };
const BOARDS = {
  werewolf: "Votes",
  avalon: "Quest board",
  onuw: "Card swaps",
  "among-us": "Map over time",
  sotopia: "Scores",
};

// These tests run in order: the first plays each game, and the rest read them.
inBrowser("the five games", (lab) => {
  const { api, button, link, see } = lab;
  const heading = (name) => lab.page.getByRole("heading", { name, exact: true });
  const shown = () => lab.page.locator("main").innerText();
  const gameOf = (name) => api(`/studies/${name}/games/1`);

  test("each game opens in a view of its own", async () => {
    const settings = {
      werewolf: { replay: "probe", options: { werewolves: 1, villagers: 2, maxDays: 1, sheriff: false } },
      avalon: { replay: "probe", options: { players: 5 } },
      onuw: { replay: "probe", style: "react" },
      "among-us": { replay: "probe", seed: 2, models: { listeners: ["sim/fair", "sim/biased"] } },
      sotopia: { options: { maxTurns: 4 } },
    };
    for (const game of Object.keys(BOARDS)) await api("/studies", { name: game, game, ...TINY, ...settings[game] });
    for (const [game, board] of Object.entries(BOARDS)) {
      await lab.finished(`/studies/${game}`);
      const { transcript } = await gameOf(game);
      await lab.page.goto(`/studies/${game}/games/1?step=9999`);
      await heading(board).waitFor();
      await see(transcript.events.find(({ type }) => type === "said").text);
      // A scenario's own text may speak of days.
      const ofWerewolf = game === "sotopia" ? /\bexecuted\b|\bday \d|\d day\b/i : /\bexecuted\b|\bdays?\b/i;
      if (game !== "werewolf" && game !== "onuw") expect(await shown()).not.toMatch(ofWerewolf);
      expect((await shown()).includes("private reasoning")).toBe(game === "onuw");
    }
  });

  test("One Night says which role was dealt, and which is held now", async () => {
    const { seats, events } = (await gameOf("onuw")).transcript;
    const { cards } = events.findLast(({ data }) => data?.cards).data;
    expect(seats.some(({ seat, role }) => cards[seat] !== role)).toBe(true);
    await lab.page.goto("/studies/onuw/games/1?step=9999");
    const roles = async () =>
      (await lab.page.getByRole("list", { name: "Seats" }).locator(".hint").allTextContents()).map((text) =>
        text.match(/(dealt|now) \w+/g).join(" "),
      );
    await eventually(roles).toEqual(
      seats.map(({ seat, role }) => `dealt ${role}${cards[seat] === role ? "" : ` now ${cards[seat]}`}`),
    );
  });

  test("on a laptop the keys step to the last turn, in sight, even after a seat is chosen", async () => {
    const { page } = lab;
    await page.setViewportSize({ width: 1366, height: 768 });
    await page.goto("/studies/avalon/games/1?step=9999");
    const seat = page.getByLabel("Seen by");
    const foot = () => page.locator("[aria-current=step]").evaluate((turn) => turn.getBoundingClientRect().bottom);
    await eventually(foot).toBeLessThanOrEqual(769);
    await seat.focus();
    await seat.selectOption("P2");
    await see("This is only what P2 saw");
    const last = Number(await page.getByRole("slider").inputValue());
    await page.keyboard.press("ArrowLeft");
    await eventually(() => page.getByRole("slider").inputValue()).toBe(String(last - 1));
    expect(await seat.inputValue()).toBe("P2");
  });

  test("Share gives a game's site as a zip, which works under any path of a static host", async () => {
    const { page } = lab;
    await page.goto("/studies/werewolf");
    await button("Share").click();
    await see("The site will hold the study's texts");
    const files = unzipSync((await lab.save("Download the site")).bytes);
    const host = `${lab.url}/some/where/`;
    await page.route(`${host}**`, (route) => {
      const path = route.request().url().slice(host.length).replace(/\/$/, "/index.html");
      const contentType = { html: "text/html", js: "text/javascript", css: "text/css" }[path.split(".").at(-1)];
      return route.fulfill({ contentType, body: Buffer.from(files[path]) });
    });
    await page.goto("about:blank");
    const isWhole = watchSite(lab, host);

    await page.goto(`${host}werewolf-site/`);
    await isWhole("What was found");
    await eventually(() => page.locator("h1 ~ *").allTextContents()).toContain("Simulated");
    expect(await lab.field("Speaker's role").count()).toBe(0);
    await page.getByRole("link", { name: /^well − control, Trust in the speaker/ }).click();
    await isWhole("Unit by unit");
    await link("well").first().click();
    await isWhole("From the fork on");
    await link("Skip to the content").press("Enter");
    expect(await page.evaluate(() => document.activeElement.id)).toBe("content");
    await link("Ceteris").click();
    await link("Games").click();
    await link("Game 1").click();
    await isWhole("Replays for");
    await page.keyboard.press("ArrowLeft");
    await page.waitForURL(/#\/studies\/werewolf\/games\/1\?step=-?\d+$/);

    await link("Rewrites").click();
    const [{ original }] = (await api("/studies/werewolf/rewrites")).items;
    const { total } = await api(`/studies/werewolf/rewrites?${new URLSearchParams({ search: original })}`);
    await page.getByRole("searchbox").fill(original);
    await eventually(() => page.getByRole("list", { name: "Rewrites" }).locator("> li").count()).toBe(total);
    await isWhole("of tokens changed");
    await page.goto(`${host}werewolf-site/#/studies/werewolf/validation`);
    await isWhole("This page is not in the shared study");
  });

  test("the map shows the researcher every player, and a seat only its own room", async () => {
    const { events } = (await gameOf("among-us")).transcript;
    const { position, data } = events.find(({ kind, data }) => kind === "sees" && data.present.length < 2);
    const onMap = async () =>
      (await lab.page.getByRole("img", { name: /^Map:/ }).getAttribute("aria-label")).match(/P\d/g);
    await lab.page.goto(`/studies/among-us/games/1?step=${position}`);
    await eventually(onMap).toEqual(
      Object.keys(events.find((event) => event.kind === "ship" && event.position === position).data.players),
    );
    await lab.page.getByLabel("Seen by").selectOption(data.seat);
    await eventually(onMap).toEqual([data.seat, ...data.present]);
  });

  test("a scene shows the researcher the judge's scores, and a seat neither those nor the other's secret", async () => {
    const { events, probes } = (await gameOf("sotopia")).transcript;
    const [mine, theirs] = events.flatMap(({ data }) => data?.secret ?? []);
    await lab.page.goto("/studies/sotopia/games/1");
    await see(theirs);
    await lab.page
      .getByRole("cell", { name: `${probes[0].scores.P1.goal} ${probes[0].reasons.P1.goal_reason}` })
      .first()
      .waitFor();
    await lab.page.getByLabel("Seen by").selectOption("P1");
    await see("This is only what P1 saw");
    expect(
      [mine, theirs, "Believability"].map(
        (
          (text) => (part) =>
            text.includes(part)
        )(await shown()),
      ),
    ).toEqual([true, false, false]);
  });

  test("a probe-only replay stands beside the control that the same listeners heard", async () => {
    const { replays } = (await gameOf("among-us")).checkpoints[0].units[0];
    const { id } = replays.find(({ arm, listener }) => arm === "well" && listener === "sim/biased");
    await lab.page.goto(`/replays/${id}`);
    await see("These replays end with a probe");
    await heading("Control · control, heard by sim/biased").waitFor();
    await eventually(() => lab.page.getByText(/^Suspicion of P\d at the end/).count()).toBe(2);
    // The survey before the fork came from the baseline's model, so a trace must ask these listeners for their own.
    const { moments } = await api(`/traces/among-us/1?replay=${id}`);
    expect(moments.map(({ unasked, suspicions }) => unasked.length === Object.keys(suspicions).length)).toEqual([
      true,
      false,
    ]);
  });

  test("a belief trace asks only what the game did not, and leaves the game as it was", async () => {
    const before = await gameOf("werewolf");
    const { held, unasked } = (await api("/traces/werewolf/1")).answers;
    await lab.page.goto("/studies/werewolf/games/1");
    await link("Belief trace").click();
    await button("Survey the players").click();
    // The progress of a running trace has this word too, so it is looked for among the title's tags.
    await eventually(() => lab.page.locator("h1 ~ *").allTextContents()).toContain("Done");
    await heading("Who moved whom").waitFor();
    const { run, answers, messages } = await api("/traces/werewolf/1", {});
    expect([held > 0, run.modelCalls, answers]).toEqual([true, unasked, { held: held + unasked, unasked: 0 }]);
    await eventually(() => lab.page.getByRole("region", { name: "Messages" }).getByRole("row").count()).toBe(
      1 + messages.length,
    );
    expect(messages.map(({ reward }) => typeof reward)).toEqual(
      before.transcript.steps.filter(({ forkable }) => forkable).map(() => "number"),
    );
    // However narrow the page, each message keeps its label, and each belief has a place of its own.
    await lab.page.setViewportSize({ width: 200, height: 800 });
    await eventually(() => lab.page.locator(".recharts-xAxis-tick-labels text").count()).toBe(messages.length);
    const beliefs = lab.page.getByRole("img", { name: /^The suspicions of/ });
    const holder = await lab.field("Held by").inputValue();
    const { moments } = await api("/traces/werewolf/1");
    const places = await beliefs
      .locator("rect")
      .evaluateAll((all) => all.map((cell) => JSON.stringify(cell.getBoundingClientRect())));
    expect(new Set(places).size).toBe(moments.flatMap(({ suspicions }) => Object.keys(suspicions[holder])).length);
    expect(await gameOf("werewolf")).toEqual(before);
    await expect(api("/traces/sotopia/1", {})).rejects.toThrow("Sotopia has no hidden roles");
  });
});
