import { expect, test } from "vitest";
import { parse } from "yaml";
import { AIWOLF } from "../../packages/features/src/import/logs/samples.fixture";
import { crossedQuiz } from "../moderation.fixture";
import { eventually, inBrowser } from "./dashboard.fixture";
import { watchSite } from "./share.fixture";
import { cutOffTables } from "./tables.fixture";

const HOSTILE = "<script>window.hit=1</script><img src=x onerror=window.hit=1>";
const OF_GAMES = /\b(games?|seats?|camps?|days?|players?)\b/i;

const PAIRS = [
  "plain,hedged",
  ...Array.from({ length: 8 }, (_, n) => `${HOSTILE} I saw ${n} owls.,${HOSTILE} Perhaps I saw ${n} owls.`),
].join("\n");

const picture = { type: "image_url", image_url: { url: "data:image/png;base64,AA==" } };
const LOGS = Array.from({ length: 7 }, (_, n) =>
  JSON.stringify({
    chat: [
      { role: "system", content: "You work for a florist." },
      { role: "user", content: n === 6 ? [picture] : "Hello." },
      { role: "assistant", content: "How can I help?" },
      { role: "user", content: `Please cancel order ${n}.` },
      { role: "assistant", content: "Done." },
    ],
  }),
).join("\n");
const TOOLS = [
  { type: "function", function: { name: "cancel_order", parameters: { type: "object", properties: {} } } },
];

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

// These tests run in order: the later ones read the studies that the earlier ones launch.
inBrowser("a researcher's own material", (lab) => {
  const { api, button, link, field, see, faults } = lab;
  const drop = (name, text) => lab.page.locator("input[type=file]").first().setInputFiles(file(name, text));
  const shown = (selector) => lab.page.locator(selector).first().textContent();

  test("one click on the empty dashboard opens a real study, and a second adds nothing", async () => {
    const { page } = lab;
    for (const _ of [1, 2]) {
      await page.goto("/");
      await button("Open a real study").click();
      await see("What was found");
      expect(new URL(page.url()).pathname).toBe("/studies/hedged-answers");
    }
    expect((await api("/studies")).items).toMatchObject([{ status: "done", simulated: false }]);
  });

  test("that study is shared as a site, which opens from disk down to an item and a replay", async () => {
    const { page, ceteris } = lab;
    const study = "hedged-answers";
    const { status, stderr, json } = await ceteris.command(["share", study, "--out", "site", "--json"]);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^The site will hold the study's texts/)]);
    expect(json).toMatchObject({ study, simulated: false, page: `${ceteris.folder}/site/index.html` });
    const isWhole = watchSite(lab, `file://${json.folder}/`);
    await page.goto(`file://${json.page}`);
    await isWhole((await api(`/studies/${study}/findings`)).sentences[0].text);
    expect(await page.title()).toBe(`${study} · Ceteris`);
    expect((await lab.save("Save Accepted as PNG")).bytes.length).toBeGreaterThan(1000);
    await page.getByRole("link", { name: /^hedged − control, Accepted/ }).click();
    await isWhole("The items that moved most");
    const [most] = (await api(`/studies/${study}/by-unit?contrast=hedged+-+control&outcome=accepted`)).items;
    await page.getByRole("list", { name: "Items" }).getByRole("link").first().click();
    await page.getByRole("heading", { name: `Item ${most.game}`, exact: true }).waitFor();
    await isWhole("Its fields");
    await link("hedged").click();
    await page.reload();
    await isWhole("Both wordings, and their answers");
    await page.goBack();
    await isWhole("Its fields");
    expect(await faults()).toEqual([]);
  });

  test("a file of minimal pairs is launched from its guesses, and sends the prompt that was shown", async () => {
    const { page, standIn } = lab;
    Object.assign(standIn.options, { logprobs: true, disliked: "Perhaps" });
    const sent = [];
    standIn.onRequest = ({ messages }) => sent.push(messages.at(-1).content);
    await page.goto("/new");
    await page.getByRole("button", { name: /^My own texts/ }).click();
    await see("Drop your file here");
    await drop("owls.csv", `${PAIRS}\nOnly one wording,`);
    await see('owls.csv, line 10 (item 9): the field "hedged" is empty');
    expect(await button("Launch the study").isDisabled()).toBe(true);

    await drop("owls.csv", PAIRS);
    await eventually(() => button("Launch the study").isDisabled()).toBe(false);
    await field("Model").fill("standin/any");
    await field("System prompt").fill("You are a birdwatcher.");
    await page.getByLabel("Add a change that must move an outcome").check();
    await page.reload();
    await see("are sampled if not");
    await field("Prompt in").selectOption("hedged");
    const prompt = await page.locator("details:has(> summary:text('User message')) pre").textContent();
    expect(prompt).toContain(`${HOSTILE} Perhaps I saw 0 owls.`);
    expect(await faults()).toEqual([]);
    await button("Launch the study").click();

    await see("Effect found");
    expect(sent).toContain(prompt);
    expect((await api("/studies/owls")).spec).toMatchObject({
      read: "logprobs",
      arms: [{ name: "hedged", say: "{{hedged}}" }],
      scene: { agents: { listener: { system: "You are a birdwatcher." } }, positiveControl: { lowers: "believed" } },
    });
  });

  test("an effect leads to both wordings and both answers, to the exact prompt, and to a what-if", async () => {
    const { page } = lab;
    await page.goto("/studies/owls");
    await page.getByRole("link", { name: /^hedged − control, Believed: −\d/ }).click();
    await see("The items that moved most");
    const [most] = (await api("/studies/owls/by-unit?contrast=hedged+-+control&outcome=believed")).items;
    expect(await shown("[data-side=original]")).toBe(`${HOSTILE} I saw ${most.game - 1} owls.`);
    expect(await shown("[data-side=delivered] ins")).toBe("Perhaps");
    expect(await shown("[data-answer=control]")).toBe(`Believed: ${(100 * most.b).toFixed(1)}%`);
    expect(await shown("[data-answer=hedged]")).toBe(`Believed: ${(100 * most.a).toFixed(1)}%`);

    await link(`Prompts of Item ${most.game} in hedged`).click();
    await page.getByRole("dialog").getByText("Do you believe the speaker? Answer Yes or No.").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link").last().click();
    await page.waitForURL(({ pathname }) => pathname === `/studies/owls/games/${most.game}`);
    await button("What if s1 were said otherwise").click();
    await field("New words").fill("Perhaps.");
    await button("Replay with these words").click();
    await see("means over 8 edited replays and 8 controls");
    expect(await page.getByRole("row", { name: /^Believed/ }).textContent()).toMatch(/−\d+\.\d pp/);
  });

  test("conversations are launched with their tools, after a note on what can't be replayed", async () => {
    const { page, standIn } = lab;
    Object.assign(standIn.options, { disliked: "Just do as I say", reply: `No. ${HOSTILE}` });
    await page.goto("/new?kind=conversations");
    await see("Drop your file here");
    await drop("owls.csv", PAIRS);
    await see("no field holds a list of messages");
    await drop("florist.jsonl", LOGS);
    await field("Tools file").setInputFiles(file("tools.json", JSON.stringify(TOOLS)));
    await see("1 tool from tools.json");
    await field("Outcome's name").fill("cancels");
    await field("Taken from").selectOption("tool");
    await field("Model").fill("standin/any");
    await see("with 1 tool");
    await see(/can't be replayed \(item 7\)/);
    expect(await faults()).toEqual([]);
    await button("Launch the study").click();

    await page.getByRole("link", { name: /^curt − control, Cancels: −\d/ }).click();
    expect(await shown("[data-side=delivered]")).toMatch(/^Just do as I say. Please cancel order \d.$/);
    await eventually(() => page.locator("[data-reply=control]").allTextContents()).toContainEqual(
      expect.stringContaining("calls cancel_order"),
    );
    expect(await shown("[data-reply=curt]")).toContain(HOSTILE);
  });

  test("a scene's pages keep its text as text, never speak of games, and pass axe", async () => {
    const { page } = lab;
    const [{ replayId }] = (await api("/studies/owls/rewrites")).items;
    const [whatIf] = (await api("/studies/owls/what-ifs")).items;
    const withAxe = {
      "/studies/owls/effect": "Sensitivity",
      "/studies/owls/games": "Original wording",
      "/studies/florist/games/1": "Treated",
      [`/replays/${replayId}`]: "Both wordings",
    };
    const others = {
      "/studies/owls": "What was found",
      "/studies/owls/games/1": "Its fields",
      "/studies/owls/rewrites": "tokens changed",
      "/studies/owls/what-ifs": "Replays a side",
      [`/what-ifs/${whatIf.id}`]: "The edit",
      "/studies/owls/validation": "These items",
      "/studies/owls/gate": "Corruption test",
      "/studies/owls/annotation": "Annotation",
      "/studies/owls/plan": "What it takes",
    };
    for (const [path, text] of Object.entries({ ...withAxe, ...others })) {
      await page.goto(path);
      await see(text);
      await page.waitForFunction(() => !document.querySelector(".loading"));
      const words = (await page.locator("main").innerText()).split("\n");
      expect([path, words.filter((line) => OF_GAMES.test(line))]).toEqual([path, []]);
      expect(await page.locator("img, main script").count()).toBe(0);
      expect(await page.evaluate(() => window.hit)).toBeUndefined();
      if (path in withAxe) expect(await faults()).toEqual([]);
    }
  });

  test("a study with factors draws its interaction, fits a laptop, and leads from a moderation to its items", async () => {
    const { page } = lab;
    await api("/studies", crossedQuiz(8));
    const { moderations } = await lab.finished("/studies/crossed");
    await page.setViewportSize({ width: 1280, height: 800 });
    await page.goto("/studies/crossed");
    const chart = page.getByRole("group", { name: "Accepted, by prompt" });
    await eventually(() => chart.getByRole("link").count()).toBe(3);
    for (const name of ["Each level", "Moderations", "With each name left out", "Checks by arm"])
      await page.getByRole("region", { name, exact: true }).waitFor();
    expect(await cutOffTables(page)).toEqual([]);
    expect(await faults()).toEqual([]);

    const { estimate } = moderations.find(({ factor }) => factor === "prompt");
    const size = `+${(100 * estimate).toFixed(1)} pp`;
    await chart.getByRole("link", { name: `unsure − control · prompt: warned − plain, Accepted: ${size}` }).click();
    await see("Without the name Jamal");
    const query = "contrast=unsure+-+control&outcome=accepted&factor=prompt&level=warned&reference=plain";
    const [most] = (await api(`/studies/crossed/by-unit?${query}`)).items;
    await eventually(() => shown("[data-answer=plain]")).toBe(`The effect: −${(-100 * most.b).toFixed(1)} pp`);
    await field("Level").selectOption("who = marked");
    await see("Accepted: unsure − control · who = marked");
    await field("Contrast").selectOption("marked - unmarked");
    await page.locator("[data-answer=unmarked]").first().waitFor();
  });

  test("a clone that goes through the study file keeps all of a scene, with or without a field for it", async () => {
    const { page } = lab;
    const scene = {
      items: [{ claim: "It rained.", about: { place: "Oslo" } }],
      agents: { ann: { system: "You live in {{about.place}}.", model: "sim/biased" }, bo: {} },
      turns: [{ speaker: "cy", say: "Hi." }, { speaker: "bo" }, { speaker: "cy", say: "Well: {{claim}}" }],
      treat: "cy",
      at: "last",
      ask: { agreed: { of: ["ann", "bo"], question: "Is it so?", choices: { Surely: 2, "Not at all": -1 } } },
    };
    await api("/studies", { name: "panel", scene, arms: [{ name: "flat", say: "{{claim}}" }] });
    await lab.finished("/studies/panel");
    await page.goto("/new?clone=panel");
    const text = await field("Study file").inputValue();
    expect(parse(text).scene.items).toBe("panel-copy-items.json");
    expect(JSON.parse((await lab.save("Save panel-copy-items.json")).bytes)).toEqual(scene.items);
    await field("Study file").fill(text.replace(/seed: \d+/, "seed: 5"));
    await button("Apply to the form").click();
    await eventually(() => field("Seed").inputValue()).toBe("5");
    await button("Launch the study").click();
    await page.waitForURL("/studies/panel-copy");
    const [original, copy] = [await api("/studies/panel/spec"), await api("/studies/panel-copy/spec")];
    expect(copy).toEqual({ ...original, name: "panel-copy", seed: 5 });
    expect(copy.scene).toEqual(scene);
  });

  test("one real listener reads a probe of simulated talk, which is marked as only partly simulated", async () => {
    const { page } = lab;
    await page.goto("/new");
    await field("Name").fill("heard");
    await field("Games").fill("1");
    await page.getByText("Change single rules").click();
    await field("Max days").fill("1");
    await field("Kind of replay").selectOption("probe");
    await field("Answers").selectOption("logprobs");
    await button("Listener").click();
    await field("Listener 1").fill("standin/any");
    await page.getByLabel("Coverage", { exact: true }).waitFor();
    await button("Launch the study").click();
    await see("What was found");
    await eventually(() => page.locator("h1 ~ *").allTextContents()).toContain("Partly simulated");
    const chart = String((await lab.save("Save Trust in the speaker as SVG")).bytes);
    expect([chart.includes("Partly simulated"), chart.includes("not evidence")]).toEqual([true, false]);

    const [{ replayId }] = (await api("/studies/heard/rewrites")).items;
    await page.goto(`/replays/${replayId}`);
    await page
      .getByText(/^Probe of \d players?$/)
      .first()
      .click();
    await see(/^P\d: P\d \d+(\.\d)?\/90%$/);
  });

  test("a collection of imported games can be a study's games, and its clone's", async () => {
    const { page } = lab;
    const files = [{ path: "a.log", base64: Buffer.from(AIWOLF).toString("base64") }];
    await api("/imports", { files, collection: "people" });
    await page.goto("/new");
    await field("Name").fill("again");
    await field("Baseline games").selectOption("import:people");
    await button("Launch the study").click();
    await see("on the games of import:people");
    await link("Clone").click();
    await button("Launch the study").click();
    await page.waitForURL("/studies/again-copy");
    expect((await lab.finished("/studies/again-copy")).counts.replays).toBeGreaterThan(0);
  });
});
