import { expect, test } from "vitest";
import { inBrowser } from "./dashboard.fixture";

inBrowser("runs of any kind", (lab) => {
  const { api, button, field, see } = lab;
  const STUDY = {
    name: "doomed",
    game: "onuw",
    options: { players: 3, talkRounds: 1 },
    games: 1,
    controls: 1,
    replay: "probe",
    arms: ["style.hedged"],
    budgetUsd: 2,
  };

  test("the form refuses a name in use, a clone gets a free one, and a double click starts one study", async () => {
    const { page } = lab;
    for (const name of ["doomed", "doomed-copy"])
      await lab.finished(`/studies/${(await api("/studies", { ...STUDY, name })).study}`);
    await page.goto("/new?clone=doomed");
    expect(await field("Name").inputValue()).toBe("doomed-copy-2");
    await field("Name").fill("doomed");
    await button("Launch the study").click();
    await see(/there is a study named "doomed" already/);
    await field("Name").fill("doomed-twice");
    await button("Launch the study").dblclick();
    await page.waitForURL("/studies/doomed-twice");
    const names = (await api("/runs?pageSize=500")).items.map(({ name }) => name);
    expect(names.filter((name) => name.startsWith("doomed")).sort()).toEqual(["doomed", "doomed-copy", "doomed-twice"]);
  });

  test("deleting says what goes, refuses what is needed, and leaves a record", async () => {
    const { page } = lab;
    await api("/studies", { ...STUDY, name: "borrows-doomed", baseline: "doomed" });
    await lab.finished("/studies/borrows-doomed");
    await page.goto("/studies/doomed");
    await button("Delete").click();
    await see(/"borrows-doomed" still needs it/);
    expect(await button("Delete the study").isDisabled()).toBe(true);

    await page.goto("/runs");
    const row = page.getByRole("region", { name: "Runs" }).getByRole("row", { name: /borrows-doomed/ });
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      row.getByRole("link", { name: "Export" }).click(),
    ]);
    expect(file.suggestedFilename()).toMatch(/borrows-doomed.*\.zip$/);
    await row.getByRole("button", { name: "Delete" }).click();
    await see(/stay on record/);
    expect(await lab.faults()).toEqual([]);
    await button("Delete the study").click();
    await row.waitFor({ state: "detached" });
    await page.getByRole("region", { name: "Deleted studies" }).getByText("borrows-doomed").waitFor();

    await page.goto("/studies/doomed");
    await button("Delete").click();
    await button("Delete the study").click();
    await page.waitForURL("/");
    await expect(api("/studies/doomed")).rejects.toThrow("no study");
  });
});
