import { expect, test } from "vitest";
import { eventually, inBrowser } from "./dashboard.fixture";

inBrowser("the corruption test", (lab) => {
  const { api, button, field, see } = lab;

  test("scores a judge over HTTP from the form, pauses at its budget, resumes, and lists the misses", async () => {
    const { page } = lab;
    await api("/studies", {
      name: "gated",
      games: 1,
      controls: 1,
      replay: "probe",
      options: { maxDays: 1 },
      arms: ["style.hedged"],
      gate: "strict",
    });
    await lab.finished("/studies/gated");
    await page.goto("/studies/gated/gate");

    await field("Judge").fill("nowhere/any");
    await button("Run the test").click();
    await see(/NOWHERE_BASE_URL/);

    await field("Judge").fill("standin/any");
    await field("Rewrites of each kind").fill("3");
    await field("Budget (US$)").fill("0.004");
    await button("Run the test").click();
    await see("Input price: the price of standin/any is unknown");
    for (const name of ["Input price", "Output price"]) await field(name).fill("1");
    await button("Run the test").click();
    await button("Resume the test").waitFor();
    await see("No score yet");
    expect(await page.getByText(/missed nothing|^100%$/).count()).toBe(0);
    await button("Resume the test").click();
    await page.getByRole("dialog").getByLabel("Budget (US$)").fill("");
    await page.getByRole("dialog").getByRole("button", { name: "Resume" }).click();

    const latest = async () => (await api("/studies/gated/corruption-tests")).items[0];
    await eventually(async () => (await latest()).status).toBe("done");
    const { gate, judge, modelCalls, sensitivity, specificity, misses } = await latest();
    expect([gate, judge, specificity.items, sensitivity[0].right]).toEqual(["strict", "standin/any", 3, 3]);
    expect(modelCalls).toBeGreaterThan(0);
    await see("Target 3/3");
    await page.getByRole("cell", { name: "Strict gate with standin/any, 3 of each kind" }).waitFor();
    await eventually(() => page.locator("[data-side=delivered]").allTextContents()).toEqual(
      misses.slice(0, 10).map(({ rewrite }) => rewrite),
    );
  });
});
