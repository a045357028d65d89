import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { eventually, inBrowser } from "./dashboard.fixture";
import { cutOffTables } from "./tables.fixture";

const EFFECT = "contrast=range.low+-+control&outcome=speaker_trust_before_vote";
const points = (share) => `${(share * 100).toFixed(1).replace("-", "−")} pp`;

// These tests run in order: the first plays the demo, and the rest read it.
inBrowser("reading a study", (lab) => {
  const { api, button, link, field, see, faults } = lab;
  const firstUnit = async () => (await api(`/studies/demo/by-unit?${EFFECT}`)).items[0];
  const replayOf = async (unit, arm) => api(`/replays/${unit.replays.find((replay) => replay.arm === arm).id}`);
  const talkOf = ({ transcript }) => transcript.events.filter(({ type, phase }) => type === "said" && phase === "talk");

  test("one click on the first page plays the demo and finds its planted effect, marked as simulated", async () => {
    const { page } = lab;
    await page.goto("/");
    await see("Does the way something is said");
    expect(await faults()).toEqual([]);
    await button("Run the demo").click();
    await page.waitForURL("/studies/demo");
    const { effects } = await lab.finished("/studies/demo");
    const { estimate } = effects.find(
      ({ contrast, outcome }) => contrast === "range.low - control" && outcome === "speaker_trust_before_vote",
    );
    await see("Effect found");
    await page.getByRole("link", { name: `range.low − control, Trust in the speaker: ${points(estimate)}` }).waitFor();
    await eventually(() => page.locator("h1 ~ *").allTextContents()).toContain("Simulated");
  });

  test("no table of results is cut off at 1280 px", async () => {
    const { page } = lab;
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto("/studies/demo?outcome=all");
    for (const name of ["Effects", "Checks by arm"]) await page.getByRole("region", { name, exact: true }).waitFor();
    expect(await cutOffTables(page)).toEqual([]);
  });

  test("a filter is marked exploratory and kept in the address, and the paper's figures can be overlaid", async () => {
    const { page } = lab;
    await page.goto("/studies/demo");
    await field("Speaker's role").selectOption("seer");
    await field("Overlay the paper's figures").check();
    await page.reload();
    await see("Exploratory: only units with role seer.");
    await see("The paper");
    await page.locator("circle[data-estimate]").first().waitFor();
    const svg = await lab.save("Save Trust in the speaker as SVG");
    expect(svg.name).toBe("demo-trust-in-the-speaker-exploratory-simulated.svg");
    expect(String(svg.bytes)).toContain("Trust in the speaker (exploratory, simulated)");
    await page.getByRole("heading", { name: "Votes changed" }).waitFor();
    const [{ units }] = (await api("/studies/demo/findings?role=seer")).effects;
    await page
      .getByRole("link", { name: new RegExp(`^range.low − control, Trust in the speaker.* ${units} units$`) })
      .waitFor();
  });

  test("an effect opens game by game, and a game's bar narrows the units, ranked by how far they diverged", async () => {
    const { page } = lab;
    await page.goto(`/studies/demo/effect?${EFFECT}`);
    await page.locator(".recharts-bar-rectangle").nth(1).click();
    await page.waitForURL(/game=2/);
    const { items } = await api(`/studies/demo/by-unit?${EFFECT}&game=2`);
    const shown = page.getByRole("region", { name: "Units" }).locator("tbody td:first-child");
    await eventually(() => shown.allTextContents()).toEqual(
      items.map(({ round, speaker }) => `Game 2, day ${round}, ${speaker}`),
    );
    await page.goBack();
    await eventually(() => shown.count()).toBe(25);
  });

  test("baseline, control and treatment stand side by side from the fork, with the first change marked", async () => {
    const { page } = lab;
    const unit = await firstUnit();
    const treated = await replayOf(unit, "range.low");
    const { statement, original, delivered } = treated.rewrites.find(
      ({ forked, verdict }) => forked && verdict !== "fallback",
    );
    await page.goto(`/replays/${treated.id}`);
    const spoken = page.locator(`[data-statement=${statement}] p`);
    await eventually(() => spoken.allTextContents()).toEqual([original, original, delivered]);
    const boxes = await Promise.all([0, 1, 2].map((column) => spoken.nth(column).boundingBox()));
    expect(boxes[0].x < boxes[1].x && boxes[1].x < boxes[2].x).toBe(true);
    expect(await page.locator("#change-in-Treatment").textContent()).toContain(treated.firstChange.seats[0]);

    await link("Prompts of this turn in the treatment").nth(1).click();
    await page.getByRole("dialog").getByText(delivered).first().waitFor();
  });

  test("keys step through a game, and a seat's view holds nothing that the seat didn't see", async () => {
    const { page } = lab;
    const game = await api("/studies/demo/games/1");
    const [first] = talkOf(game);
    await page.goto(`/studies/demo/games/1?step=${first.position}`);
    await button("Next turn").waitFor();
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(new RegExp(`step=${first.position + 1}$`));
    expect(await page.locator("[aria-current=step]").getAttribute("data-position")).toBe(String(first.position + 1));

    const { seats, events } = game.transcript;
    const dead = events
      .filter(({ type, position }) => type === "removed" && position <= first.position + 1)
      .map(({ seat }) => seat);
    const { seat } = seats.find((one) => one.role === "villager" && !dead.includes(one.seat));
    const secrets = [
      /divines P\d/,
      /wolves attack P\d/,
      /in a pack with/,
      /estimate\(P\d/,
      /Probe of \d/,
      /Prompts/,
      new RegExp(`(?!${seat})P\\d's private ratings`),
    ];
    const leaked = async () => {
      const text = await page.locator("main").textContent();
      return secrets.filter((secret) => secret.test(text));
    };
    expect(await leaked()).toEqual(secrets);
    await page.getByLabel("Seen by").selectOption(seat);
    await see(`This is only what ${seat} saw`);
    expect(await leaked()).toEqual([]);
    await see(first.text);
    await eventually(() => page.getByRole("list", { name: "Seats" }).getByText("unknown").count()).toBe(
      seats.length - 1 - dead.length,
    );
  });

  test("a chart saves as SVG and PNG, and a paged table as a CSV of all its rows, each marked as simulated", async () => {
    const { page } = lab;
    await page.goto("/studies/demo");
    await page.locator("circle[data-estimate]").first().waitFor();
    const svg = await lab.save("Save Trust in the speaker as SVG");
    expect(svg.name).toBe("demo-trust-in-the-speaker-simulated.svg");
    for (const text of ["Trust in the speaker (simulated)", "range.low − control", "Control drift"])
      expect(String(svg.bytes)).toContain(text);
    expect(String(svg.bytes)).not.toContain("var(--");
    const { bytes } = await lab.save("Save Trust in the speaker as PNG");
    expect([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16) > 2000]).toEqual(["PNG", true]);

    await link("Rewrites").click();
    const rows = parse((await lab.save("Save rewrites as CSV")).bytes, { columns: true, bom: true });
    const { total } = await api("/studies/demo/rewrites");
    expect(total).toBeGreaterThan(500);
    expect(new Set(rows.map(({ replayId, statement }) => replayId + statement)).size).toBe(total);
    expect(new Set(rows.map(({ simulated }) => simulated))).toEqual(new Set(["true"]));
  });

  test("rewrites can be searched and filtered", async () => {
    await lab.page.goto("/studies/demo/rewrites");
    await field("Arm").selectOption("range.high");
    await field("Search the words").pressSequentially("sr");
    await lab.page.keyboard.press("ArrowLeft");
    await lab.page.keyboard.type("ee");
    expect(await field("Search the words").inputValue()).toBe("seer");
    const { total } = await api("/studies/demo/rewrites?arm=range.high&search=seer");
    expect(total).toBeGreaterThan(1);
    await lab.page.getByRole("heading", { name: `${total} rewrites`, exact: true }).waitFor();
  });

  test("a search finds a refused try by its words or by its reason, and shows it", async () => {
    const { items } = await api("/studies/demo/rewrites?verdict=retried");
    const { attempts, replayId } = items.find(({ attempts: [first] }) => first.text);
    const [{ text, reasons }] = attempts;
    const found = async (search) =>
      (await api(`/studies/demo/rewrites?${new URLSearchParams({ search, pageSize: 500 })}`)).items;
    expect((await found(text.slice(0, 200))).map((row) => row.replayId)).toContain(replayId);
    expect(await found('"passed"')).toEqual([]);
    await lab.page.goto("/studies/demo/rewrites?verdict=retried");
    await field("Search the words").fill(reasons[0].toUpperCase());
    await lab.page.getByText(reasons[0]).filter({ visible: true }).first().waitFor();
  });

  test.each(["Back", "a link"])("a filter that %s undoes at once does not stay on the page", async (way) => {
    const { page } = lab;
    await page.goto("/studies/demo/rewrites");
    const { total } = await api("/studies/demo/rewrites");
    const all = page.getByRole("heading", { name: `${total.toLocaleString("en")} rewrites`, exact: true });
    await all.waitFor();
    // A slow machine, on which the router has not yet heard of the filter when it is undone.
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 6 });
    const chosen = await field("Arm").evaluate(async (select, way) => {
      select.value = "range.high";
      select.dispatchEvent(new Event("change", { bubbles: true }));
      const chosen = [location.search, select.value];
      if (way === "Back") history.back();
      else document.querySelector("a[href$='/rewrites']").click();
      return chosen;
    }, way);
    expect(chosen).toEqual(["?arm=range.high", "range.high"]);
    await page.waitForURL("/studies/demo/rewrites");
    await eventually(() => field("Arm").inputValue()).toBe("");
    await all.waitFor();
  });

  test("a what-if replays an edited utterance beside controls, and says that it is one situation", async () => {
    const { page } = lab;
    const [said] = talkOf(await api("/studies/demo/games/1"));
    const text = "<script>window.hit=1</script> I have no read.";
    await page.goto("/studies/demo/games/1");
    await button(`What if ${said.id} were said otherwise`).click();
    await field("New words").fill(text);
    await field("Replays").fill("3");
    await button("Replay with these words").dblclick();
    await see("Means over 3 edited replays and 3 controls");
    await see("This is one situation, and not a general effect.");
    expect((await api("/studies/demo/what-ifs")).total).toBe(1);
    const votes = page.locator("section", { hasText: "Votes against each seat" });
    await eventually(async () =>
      (await votes.locator(".recharts-yAxis-tick-labels text").allTextContents()).join(" "),
    ).toMatch(/^0( \d+)+$/);
    await page
      .getByRole("link", { name: /^edited/ })
      .first()
      .click();
    await see("The words that changed");
    await eventually(() => page.locator("[data-side]").allTextContents()).toEqual([said.text, text]);
    expect(await page.evaluate(() => window.hit)).toBeUndefined();
    const spoken = page.locator(`[data-statement=${said.id}]`);
    const hasPredicate = async () => (await spoken.allTextContents()).map((text) => /\w\(.*\)/.test(text));
    await eventually(hasPredicate).toEqual([true, true, false]);
  });

  test.each(["follows", "never comes"])(
    "a what-if on last words has no outcome from before them, and no empty chart, where a next vote %s",
    async (next) => {
      const { page } = lab;
      const games = await Promise.all([1, 2, 3, 4, 5, 6].map((game) => api(`/studies/demo/games/${game}`)));
      const [{ game, ...said }] = games.flatMap(({ game, transcript: { events } }) => {
        const lastVote = events.findLast(({ type }) => type === "voted").position;
        return events
          .filter(({ type, phase }) => type === "said" && phase === "last words")
          .filter(({ position }) => position < lastVote === (next === "follows"))
          .map((event) => ({ ...event, game }));
      });
      const { id } = await api("/studies/demo/what-ifs", {
        game,
        statement: said.id,
        text: "Farewell.",
        replicates: 1,
      });
      const { outcomes, seats } = await lab.finished(`/what-ifs/${id}`);
      const measured = outcomes.flatMap(({ name, control, edited }) =>
        control === null && edited === null ? [] : name,
      );
      expect(measured.filter((name) => /votes_received|executed/.test(name))).toEqual([]);
      await page.goto(`/what-ifs/${id}`);
      await see(/measured after the edit/);
      expect(await page.getByText(/Speaker executed|Votes against the speaker/).count()).toBe(0);
      const charts = ["votes", "trust"].filter((kind) => seats.some((seat) => seat[kind].control !== null));
      await eventually(() => page.locator("[data-chart]").count()).toBe(charts.length);
      expect(charts.includes("votes")).toBe(next === "follows");
    },
  );

  test("a page rounds a half as sentences and commands do", async () => {
    const [{ id }] = (await api("/studies/demo/what-ifs")).items;
    const detail = await api(`/what-ifs/${id}`);
    const outcome = { ...detail.outcomes.find(({ scale }) => scale === "points"), control: 0.725, edited: 0 };
    await lab.page.route(`**/api/what-ifs/${id}`, (route) =>
      route.fulfill({ json: { ...detail, outcomes: [outcome] } }),
    );
    await lab.page.goto(`/what-ifs/${id}`);
    await eventually(() => lab.page.locator("td.number").allTextContents()).toEqual(["0.72", "0.00", "−0.72"]);
  });

  test("a what-if made from a replay has that replay as its baseline", async () => {
    const parent = await replayOf(await firstUnit(), "range.low");
    const edit = {
      game: parent.unit.game,
      replay: parent.id,
      statement: parent.rewrites[0].statement,
      text: "No read.",
      replicates: 1,
    };
    const { id } = await api("/studies/demo/what-ifs", edit);
    const edited = await replayOf((await lab.finished(`/what-ifs/${id}`)).unit, "edited");
    await lab.page.goto(`/replays/${edited.id}`);
    await eventually(() => link("Read what came before").getAttribute("href")).toContain(`/replays/${parent.id}?`);
  });

  test("the theme follows the system until one is chosen, and the choice outlasts a reload", async () => {
    const { page } = lab;
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await page.goto("/");
    await link("demo").waitFor();
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    await button("Light theme").click();
    await page.reload();
    expect(await background()).toBe(light);
  });
});
