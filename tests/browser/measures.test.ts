import { join } from "node:path";
import { expect, it } from "vitest";
import { eventually, inBrowser } from "./dashboard.fixture";

inBrowser("measures of text", (lab) => {
  it("pass an arm that moved its measure or that the judge confirmed, and never a placeholder", async () => {
    const arms = ["range.low", { name: "rhyme", instruction: "Rhyme." }, "style.emotional"];
    await lab.api("/studies", {
      name: "worded",
      games: 6,
      controls: 1,
      replay: "probe",
      options: { maxDays: 1, maxUtterances: 2 },
      arms,
    });
    await lab.finished("/studies/worded");
    const [low, rhyme] = await lab.api("/studies/worded/manipulation");
    const checks = await lab.api("/studies/worded/checks");
    const { rewrites, fallbacks } = checks.find(({ arm }) => arm === "range.low");
    expect(low).toMatchObject({ passed: true, rewrites, delivered: expect.closeTo(1 - fallbacks / rewrites, 12) });
    expect(low.measures.find(({ measure }) => measure === "frequency").ci[0]).toBeGreaterThan(0);
    expect(rhyme).toMatchObject({ passed: false, reason: expect.stringContaining("placeholders") });

    await lab.page.goto("/studies/worded");
    const judged = lab.page.getByRole("row").filter({ hasText: "sounds more emotional" });
    expect(await judged.innerText()).toMatch(/Passed.*judge sim\/fair .* 6 of 6 rewrites .* 0 of 6 decoys/s);
  });

  it("are taken of pasted text and of files from Windows, and say how to get the rest", async () => {
    const text = "We vote now, and we vote well.";
    const row = (name) => lab.page.getByRole("row").filter({ has: lab.page.getByText(name, { exact: true }) });
    const pick = (...files) => lab.page.locator("input[type=file]").setInputFiles(files);
    const file = (name, bytes) => join(lab.ceteris.folder, lab.ceteris.write(name, bytes));
    await lab.page.goto("/measure");
    await lab.see("ceteris setup syntax");
    await lab.field("Text to measure").fill(text);
    await lab.button("Measure").click();
    await eventually(() => row("MATTR").innerText()).toContain("0.714");

    await pick(file("wide.txt", Buffer.from(`\uFEFF${text}`, "utf16le")), file("short.txt", Buffer.from("Hm.")));
    await lab.see("short.txt: The text has under 5 words");
    expect(await row("MATTR").innerText()).toMatch(/0\.714\s+–/);

    // Spaces make a file large, and cost little to measure.
    const padded = (name, megabytes) => file(name, Buffer.from(`${text} ${text}`.padEnd(megabytes * 1024 * 1024)));
    await pick(file("old.txt", Buffer.from("café", "latin1")), padded("large.txt", 5), padded("huge.txt", 16.01));
    await lab.see("Can't read old.txt: it is not UTF-8 text");
    await lab.see("Can't read huge.txt: it is larger than 16 MB");
    expect(await row("Length").innerText()).toMatch(/Length\s+14\s/);
    expect(await lab.field("Text to measure").inputValue()).toBe(text);
  });

  it("are taken of the other texts of a request when one is too large", async () => {
    const [huge, small] = await lab.api("/measures", { texts: [" ".repeat(2 ** 24 + 1), "We vote now, and we vote."] });
    expect(huge).toMatchObject({ frequency: null, notes: [expect.stringContaining("larger than 16 MB")] });
    expect(small.words).toBe(6);
  });
});
