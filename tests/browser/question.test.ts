import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { eventually, inBrowser } from "./dashboard.fixture";

inBrowser("a researcher's own question", (lab) => {
  test("goes from the form to the report", async () => {
    const { page, field, button, link, see } = lab;
    await page.goto("/new?preset=three-models");
    await field("Games").fill("10");
    await field("Planned looks").fill("10");
    await page.getByText("Change single rules").click();
    await field("Max days").fill("1");
    await field("style.learner").uncheck();
    await button("Launch the study").click();
    await page.waitForURL("/studies/three-models");
    await lab.finished("/studies/three-models");

    await see(/^sim\/biased\. Trust in the speaker: clearly lower/);
    await see("The models differ");
    await see("Positive control · sim/fair");
    expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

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

  test("a custom arm is limited, saved, and reused in another study", async () => {
    const { page, field, button } = lab;
    await page.goto("/new");
    await button("Custom arm").click();
    await field("Arm name").fill("meek");
    await field("Instruction").fill("Sound unsure.");
    await page.getByText("Limits, waivers and checks").click();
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
