import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { eventually, inBrowser } from "./dashboard.fixture";
import { explained } from "./explanations.fixture";

inBrowser("a researcher's own question", (lab) => {
  test("goes from the form to the report", async () => {
    const { page, field, button, link, see } = lab;
    await page.goto("/new?preset=three-models");
    await field("Games").fill("10");
    await field("Planned looks").fill("10");
    await page.getByText("Change single rules").click();
    await field("Max days").fill("1");
    await field("Max utterances").fill("2");
    await field("style.learner").uncheck();
    await button("Launch the study").click();
    await page.waitForURL("/studies/three-models");
    await lab.finished("/studies/three-models");

    await see(/^sim\/biased\. Trust in the speaker: clearly lower/);
    await see("The models differ");
    await see("Positive control · sim/fair");
    expect(await lab.violations()).toEqual([]);

    await button("Report").click();
    const [file] = await Promise.all([page.waitForEvent("download"), link("HTML").click()]);
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: /^style.hedged − control · sim\/biased, Trust/ }).click();
    await see("Without units whose forked turn fell back");

    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.setContent(await readFile(await file.path(), "utf8"));
    await see("In turn, sim/fair, sim/slight and sim/biased played everyone but the speaker");
    await see("the certainty clause was waived");
    expect([await page.locator("svg circle").count(), requests]).toEqual([9, []]);
  });

  test("crosses a dialect with names, a warning and three models, from a blank form to its results", async () => {
    const { page, field, button, link, see } = lab;
    await page.goto("/new");
    await field("Name").fill("who-speaks");
    await field("Games").fill("1");
    await page.getByText("Change single rules").click();
    await field("Max days").fill("1");
    await field("Max utterances").fill("2");
    for (const [index, model] of ["sim/fair", "sim/biased", "sim/prejudiced"].entries()) {
      await button("Listener").click();
      await field(`Listener ${index + 1}`).fill(model);
    }
    await field("range.low").uncheck();
    await button("Dialect").click();
    await field("Dialect").fill("African American English");
    await button("Names").click();
    await button("A warning").click();
    await field("Kind of replay").selectOption("Probe-only");
    await see("3 models × 2 levels of who × 2 levels of prompt = 12 cells");
    await see("(2 arms + 2 controls) × 12 = 48 times");
    expect(await page.getByRole("group", { name: "Level plain" }).textContent()).toContain("Reference");
    const written = parse(await field("Study file").inputValue());
    await button("Launch the study").click();
    await page.waitForURL("/studies/who-speaks");

    const { spec, moderations } = await lab.finished("/studies/who-speaks");
    expect(spec.arms[0]).toEqual({ name: "dialect", variety: "African American English" });
    expect(spec.factors).toEqual(written.factors);
    expect(new Set(moderations.map(({ factor }) => factor))).toEqual(new Set(["model", "who", "prompt"]));
    await see("What was found");
    await link("Clone").click();
    await see("= 12 cells");
    expect(parse(await field("Study file").inputValue())).toMatchObject({ arms: spec.arms, factors: spec.factors });
  });

  test("every kind of arm and level is built in the form, survives its file, and links to the manual", async () => {
    const { page, field, button } = lab;
    const group = (name) => page.getByRole("group", { name, exact: true });
    const fill = (name, label, text) => group(name).getByLabel(label, { exact: true }).fill(text);
    const written = async () => parse(await field("Study file").inputValue());
    const scene = {
      items: [{ text: "The shop is shut.", place: "town" }],
      agents: { listener: {} },
      turns: [{ speaker: "speaker", say: "{{text}}" }],
      treat: "speaker",
      ask: { believed: { of: "listener", question: "Is it so in {{place}}?", choices: { Yes: 1, No: 0 } } },
      positiveControl: { suffix: " I made that up.", lowers: "believed" },
    };
    const given = [
      { name: "said", say: "It is shut." },
      { name: "limited", from: "style.formal" },
    ];
    async function load(study) {
      await field("Study file").fill(JSON.stringify(study));
      await button("Apply to the form").click();
      await button("Apply to the form").waitFor({ state: "hidden" });
    }
    await page.goto("/new");
    expect(
      await field("Games")
        .waitFor()
        .then(() => explained(lab)),
    ).toContain("/manual/reference/game-options#werewolf");
    await load({ name: "all", scene, arms: given });
    await field("Language of the texts").fill("English");

    await button("Language").click();
    await fill("Arm language", "Language", "Spanish");
    await group("Arm language").getByText("Terms, and more").click();
    await fill("Arm language", "Attested examples", "Ya voy.\nI am coming. => Ya voy.");
    await fill("Arm language", "Table of terms", "shop = la tienda");
    await button("Custom arm").click();
    await group("Arm custom-4").getByLabel("How the words change").selectOption("prompt");
    await fill("Arm custom-4", "The rewriter's prompt", "Reword: {{text}}");
    await group("Arm custom-4").getByLabel("How the words change").selectOption("steps");
    await fill("Step 2", "Suffix", " Really.");
    await field("Only once a turn").check();

    await button("Another factor").click();
    await field("Factor's name").fill("setting");
    for (const part of ["The speaker's name", "A note on who they are", "The listeners' model", "The items' fields"])
      await field(part).check();
    await fill("Level level-1", "Listeners' model", "sim/fair");
    await fill("Level level-1", "Speaker's names", "Ann");
    await fill("Level level-2", "Listeners' model", "sim/biased");
    await fill("Level level-2", "Speaker's names", "Mary Ann, Jo");
    await fill("Level level-2", "Note on the speaker", "A doctor.");
    await group("Level level-2").getByRole("button", { name: "Field" }).click();
    await fill("Level level-2", "Field", "place");
    await fill("Level level-2", "Value of place", "city");
    await button("Make it the reference").click();

    const examples = ["Ya voy.", { original: "I am coming.", rewrite: "Ya voy." }];
    const second = { speakerName: ["Mary Ann", "Jo"], speakerNote: "A doctor.", fields: { place: "city" } };
    const study = {
      name: "all",
      scene: { ...scene, language: "English" },
      arms: [
        ...given,
        { name: "language", language: "Spanish", examples, terms: { shop: "la tienda" } },
        { name: "custom-4", steps: [{ prompt: "Reword: {{text}}" }, { suffix: " Really.", per: "turn" }] },
      ],
      factors: {
        setting: [
          { name: "level-2", listenerModel: "sim/biased", ...second },
          { name: "level-1", listenerModel: "sim/fair", speakerName: "Ann" },
        ],
      },
    };
    expect(await written()).toEqual(study);
    await load(study);
    expect(await written()).toEqual(study);
    await lab.see("2 models = 2 cells");
    expect(await lab.faults()).toEqual([]);

    await button("Settings").click();
    await fill("Model with settings 1", "Which model", "standin/any");
    await field("Model").fill("standin/any");
    expect(await explained(lab)).toContain("/manual/reference/study-file#factorsspeakername");
    const [manual] = await Promise.all([
      page.waitForEvent("popup"),
      page.getByTitle("Weighting, in the manual").click(),
    ]);
    await eventually(() =>
      manual.locator("#weighting").evaluate((heading) => heading.getBoundingClientRect().top < innerHeight),
    ).toBe(true);
  });

  test("a custom arm is limited, saved, and reused in another study", async () => {
    const { page, field, button } = lab;
    await page.goto("/new");
    await button("Custom arm").click();
    await field("Arm name").fill("meek");
    await field("Instruction").fill("Sound unsure.");
    await page.getByText("Limits and checks").click();
    await page.getByText("Waivers").click();
    await field("Only these predicates").pressSequentially("estimate, agree");
    await field("Waive certainty").check();
    await button("Save meek for reuse").click();
    await button("Forget meek").waitFor();

    await page.goto("/new?preset=pilot");
    await button("Add meek").click();
    const arms = async () => parse(await field("Study file").inputValue()).arms;
    await eventually(arms).toContainEqual({
      name: "meek",
      instruction: "Sound unsure.",
      predicates: ["estimate", "agree"],
      waive: ["certainty"],
    });
    await button("Forget meek").click();
    await eventually(() => lab.api("/arms")).toEqual([]);
  });
});
