import { expect, test } from "vitest";
import { parse } from "yaml";
import { eventually, inBrowser } from "./dashboard.fixture";
import { explained } from "./explanations.fixture";

const HOSTILE = "<script>window.hit=1</script><img src=x onerror=window.hit=1>";

inBrowser("launching and steering a study", (lab) => {
  const { api, button, link, field, see } = lab;

  test("the form leads to a chart, and the chart to the words in a replay", async () => {
    const { page } = lab;
    await page.goto("/new");
    await field("Name").fill("première");
    await field("Games").fill("3");
    await field("Player").fill("sim/biased");
    await field("Controls").fill("1");
    await button("Preview rewrites").click();
    await page.getByRole("dialog").locator("ins").first().waitFor();
    await page.keyboard.press("Escape");
    await button("Launch the study").click();

    await see("What was found");
    expect((await api("/studies/première")).spec).toMatchObject({
      games: 3,
      controls: 1,
      arms: ["range.low", "style.paraphrase"],
    });
    await page.getByRole("link", { name: /^range.low − control, Trust in the speaker: −\d/ }).click();
    await page.getByRole("region", { name: "Units" }).getByRole("link", { name: "range.low" }).first().click();
    await see("The words that changed");
    const [rewrite] = (await api(new URL(page.url()).pathname)).rewrites;
    expect(await page.locator("[data-side=original]").first().textContent()).toBe(rewrite.original);
    expect(await page.locator("[data-side=delivered]").first().textContent()).toBe(rewrite.delivered);
    expect(await page.locator("[data-side=delivered] ins").count()).toBeGreaterThan(0);
  });

  test("a study file loads into the form and saves with the form's changes, and a bad one names its fault", async () => {
    const { page } = lab;
    const load = (text) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name: "study.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
    const study = {
      name: "loaded",
      games: 9,
      options: { villagers: 4 },
      arms: ["range.high", { name: "frank", prefix: "Frankly, " }],
      contrasts: [["frank", "range.high"]],
    };
    await page.goto("/new");
    await button("Load YAML").waitFor();
    await load("name: loaded\narms: [range.lwo]\n");
    expect(await page.locator("main [role=alert]").textContent()).toContain("range.lwo");
    expect(await button("Launch the study").isDisabled()).toBe(true);

    await load(JSON.stringify(study));
    await eventually(() => field("Games").inputValue()).toBe("9");
    expect(await field("Villagers").inputValue()).toBe("4");
    await field("Arm name").fill("blunt");
    await page.reload();
    const saved = await lab.save("Save YAML");
    expect(saved.name).toBe("loaded.yaml");
    expect(parse(String(saved.bytes))).toEqual({
      ...study,
      arms: ["range.high", { name: "blunt", prefix: "Frankly, " }],
      contrasts: [["blunt", "range.high"]],
    });
  });

  test("a running study shows its waits, pauses and resumes, and hides its effects until a recorded look", async () => {
    const { page, standIn } = lab;
    Object.assign(standIn.options, { capacity: 0, retryAfterMs: 3000 });
    await api("/studies", { name: "slow", games: 2, models: { player: "standin/any" }, arms: ["range.low"] });
    await page.goto("/studies/slow");
    await see("Effects are hidden");
    await see("Waiting on the provider's rate limit");
    await button("Pause").click();
    await button("Resume").waitFor();
    expect((await api("/studies/slow")).status).toBe("paused");

    await button("Resume").click();
    await field("Concurrency").fill("3");
    await page.getByRole("dialog").getByRole("button", { name: "Resume" }).click();
    await button("Pause").waitFor();
    expect(await api("/studies/slow")).toMatchObject({
      status: "running",
      hidden: true,
      looks: [],
      spec: { concurrency: 3 },
    });

    await button("Look now").click();
    await button("Look and record it").click();
    await see("Looked at the effects");
    await see("Nothing to compare");
    expect((await api("/studies/slow")).looks).toMatchObject([{ cause: "looked" }]);

    await button("Cancel").click();
    await button("Cancel the study").click();
    await button("Archive").click();
    await button("Unarchive").waitFor();
    expect(await api("/studies/slow")).toMatchObject({ status: "cancelled", archived: true });
  });

  test("a model's markup stays text on every page, and its unknown cost is not zero", async () => {
    const { page, standIn } = lab;
    Object.assign(standIn.options, { capacity: Number.POSITIVE_INFINITY, text: HOSTILE });
    const options = { werewolves: 1, villagers: 2, maxDays: 1, sheriff: false };
    await api("/studies", {
      name: "hostile",
      games: 1,
      controls: 1,
      options,
      models: { player: "standin/any" },
      arms: [{ name: "sum", prefix: "=1+1 " }],
    });
    await lab.finished("/studies/hostile");
    const [{ replayId }] = (await api("/studies/hostile/rewrites")).items;
    const { unit } = await api(`/replays/${replayId}`);

    for (const path of [
      "/studies/hostile/games/1",
      `/studies/hostile/games/1?calls=${unit.fork + 1}`,
      `/replays/${replayId}`,
      "/studies/hostile/rewrites",
    ]) {
      await page.goto(path);
      await (path.includes("calls") ? page.getByRole("dialog") : page).getByText(HOSTILE).first().waitFor();
      expect(await page.locator("img, main script").count()).toBe(0);
      expect(await page.evaluate(() => window.hit)).toBeUndefined();
    }
    expect(String((await lab.save("Save rewrites as CSV")).bytes)).toContain(",'=1+1 <script>");
    await link("Results").click();
    expect(await page.locator("dt:text-is('Cost') + dd").textContent()).toContain("unknown");
  });

  test("a finished study can be extended and cloned", async () => {
    const { page } = lab;
    await api("/studies", {
      name: "small",
      games: 1,
      seed: 7,
      controls: 1,
      options: { maxDays: 1 },
      arms: ["range.high"],
    });
    await lab.finished("/studies/small");
    await page.goto("/studies/small");
    await see("too few to say how sure that is");
    await button("Extend").click();
    await field("Games in all").fill("2");
    await page.keyboard.press("Enter");
    await see("Extended the study");
    expect((await lab.finished("/studies/small")).counts.games).toBe(2);
    await link("Clone").click();
    const { seed } = await api("/unused-seed");
    expect(seed).not.toBe(7);
    expect([await field("Name").inputValue(), await field("Seed").inputValue()]).toEqual(["small-copy", `${seed}`]);
  });

  /** The field is marked and has the problem beside it, and the notice names it and leads to it. */
  async function isMarked(control, name, problem) {
    const alert = lab.page.getByRole("alert").filter({ hasText: `${name}: ${problem}` });
    await alert.getByRole("button", { name, exact: true }).click();
    expect(await alert.textContent()).not.toMatch(/[a-z][A-Z]|\[\d|--|\w_\w|`/);
    const state = await control.evaluate((element) => ({
      invalid: element.ariaInvalid,
      focused: element === document.activeElement,
      inView: Math.abs(element.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2,
      beside: element.ariaDescribedByElements[0].textContent.toLowerCase(),
    }));
    expect(state).toEqual({
      invalid: "true",
      focused: true,
      inView: true,
      beside: expect.stringContaining(problem.toLowerCase()),
    });
  }

  test("the study form names and marks the field at fault, and Back keeps what was typed", async () => {
    const { page } = lab;
    await page.goto("/new");
    await field("Games").fill("1");
    await field("Budget (US$)").fill("0");
    await isMarked(field("Budget (US$)"), "Budget (US$)", "must be above 0");
    await field("Budget (US$)").fill("5");
    await button("Dialect").click();
    await isMarked(field("Dialect"), "Arm dialect › Dialect", "must not be empty");
    await button("Remove dialect").click();
    await field("Player").fill("standin/any");
    await button("Launch the study").click();
    await isMarked(field("Budget (US$)"), "Budget (US$)", "the price of standin/any is unknown");
    await field("Player").fill("sim/fair");

    await page.getByRole("button", { name: "Quick pilot" }).click();
    await eventually(() => field("Games").inputValue()).toBe("8");
    await field("Games").fill("9");
    await page.goBack();
    await eventually(() => field("Games").inputValue()).toBe("1");
    await button("Launch the study").click();
    await page.waitForURL("/studies/my-study");
    await page.goBack();
    await eventually(() => field("Budget (US$)").inputValue()).toBe("5");
    await button("Launch the study").click();
    await isMarked(field("Name"), "Name", 'there is a study named "my-study" already');
    await see("npx ceteris run my-study.yaml");
    await link("New study").click();
    await eventually(() => field("Budget (US$)").inputValue()).toBe("");
  });

  test.each([
    ["/tournaments/new", "Shown as", "x".repeat(300), null, "Entrant 1 › Shown as", "must have"],
    ["/training/new", "Seed", "-1", null, "Seed", "must be 0 or more"],
    ["/calibration", "Games", "6, many", "Calibrate", "Games", "must be a number"],
    ["/studies/première/gate", "Judge", "sim/nobody", "Run the test", "Judge", "There is no simulated model"],
    ["/studies/première/validation", "Most games", "99999999", "Estimate", "Most games", "must be"],
    ["/studies/première/games/1?edit={statement}", "New words", " ", "Replay with these words", "New words", "must"],
  ])("%s names and marks the field at fault", async (path, label, typed, send, name, problem) => {
    const { events } = (await api("/studies/première/games/1")).transcript;
    await lab.page.goto(
      path.replace("{statement}", events.find(({ type, phase }) => type === "said" && phase === "talk").id),
    );
    await field(label).first().fill(typed);
    if (send) await button(send).first().click();
    await isMarked(field(label).first(), name, problem);
    expect(await explained(lab)).not.toEqual([]);
  });

  test("a pause is explained in the page's words", async () => {
    const priced = { models: { player: "standin/any" }, prices: { "standin/any": { input: 1, output: 1 } } };
    await api("/studies", { name: "poor", games: 1, arms: ["range.low"], budgetUsd: 0.000001, ...priced });
    await lab.page.goto("/studies/poor");
    await see("Raise “Budget (US$)” and resume.");
  });

  test("the plan page speaks in points, and sets up the study that it recommends", async () => {
    const { page } = lab;
    await page.goto("/studies/première/plan?effect=500");
    await isMarked(page.getByLabel(/^Effect/), "Effect (percentage points)", "“Trust in the speaker” is a share");
    expect(await page.getByRole("alert").first().textContent()).not.toContain("0.05");
    await page.getByLabel(/^Effect/).fill("30");
    await field("Looks").fill("2");
    await see("An effect of 30.0 pp on Trust in the speaker");
    expect(await explained(lab)).not.toEqual([]);
    const outcome = "speaker_trust_before_vote";
    const games = (await api("/studies/première/plan", { effect: 0.3, looks: 2 })).needs.detect.games.value;
    await link(`Set up ${games} games to detect it`).click();
    await button("Launch the study").click();
    await page.waitForURL("/studies/*-copy");
    const { id, spec } = await api("/studies/première-copy");
    await api(`/runs/${id}/cancel`, {});
    expect(spec).toMatchObject({ games, looks: [Math.ceil(games / 2), games], margins: { [outcome]: 0.3 } });
    expect(spec.seed).not.toBe((await api("/studies/première")).spec.seed);
  });

  test("an extended demo still opens, and a long name leaves every column on the first page", async () => {
    const { page } = lab;
    const long = "w".repeat(64);
    const tiny = { games: 1, replay: "probe", controls: 1, options: { maxDays: 1, talkRounds: 1 } };
    await api("/studies", { ...tiny, name: long, arms: [{ name: long, prefix: "Well, " }] });
    for (const games of [1, 2]) await api("/studies", { ...tiny, games, name: "demo", arms: ["range.low"] });
    await page.setViewportSize({ width: 1280, height: 768 });
    await page.goto("/");
    await link(long).waitFor();
    expect(
      await page.getByRole("region", { name: "Studies" }).evaluate((table) => table.scrollWidth - table.clientWidth),
    ).toBe(0);
    await button("Run the demo").click();
    await page.waitForURL("/studies/demo");
  });

  test("a provider's connection can be tested", async () => {
    await lab.page.goto("/providers");
    await button("Test standin").click();
    await lab.page.getByText("It serves 1 model").click();
    expect(await lab.page.locator("pre").textContent()).toContain("any");
  });
});
