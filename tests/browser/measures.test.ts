import { expect, it } from "vitest";
import { eventually, inBrowser } from "./dashboard.fixture";

inBrowser("measures of text", (lab) => {
  it("pass an arm that moved its measure, and never a placeholder", async () => {
    const arms = ["range.low", { name: "rhyme", instruction: "Rhyme." }];
    await lab.api("/studies", {
      name: "worded",
      games: 6,
      controls: 1,
      replay: "probe",
      options: { maxDays: 1 },
      arms,
    });
    await lab.finished("/studies/worded");
    const [low, rhyme] = await lab.api("/studies/worded/manipulation");
    const checks = await lab.api("/studies/worded/checks");
    const { rewrites, fallbacks } = checks.find(({ arm }) => arm === "range.low");
    expect(low).toMatchObject({ passed: true, rewrites, delivered: expect.closeTo(1 - fallbacks / rewrites, 12) });
    expect(low.measures.find(({ measure }) => measure === "frequency").ci[0]).toBeGreaterThan(0);
    expect(rhyme).toMatchObject({ passed: false, reason: expect.stringContaining("placeholders") });
  });

  it("are taken of pasted text and of files from Windows, and say how to get the rest", async () => {
    const text = "We vote now, and we vote well.";
    const row = (name) => lab.page.getByRole("row").filter({ has: lab.page.getByText(name, { exact: true }) });
    const pick = (...files) => lab.page.locator("input[type=file]").setInputFiles(files);
    const file = (name, buffer) => ({ name, buffer, mimeType: "text/plain" });
    await lab.page.goto("/measure");
    await lab.see("ceteris setup syntax");
    await lab.field("Text to measure").fill(text);
    await lab.button("Measure").click();
    await eventually(() => row("MATTR").innerText()).toContain("0.714");

    await pick(file("wide.txt", Buffer.from(`\uFEFF${text}`, "utf16le")), file("short.txt", Buffer.from("Hm.")));
    await lab.see("short.txt: The text has under 5 words");
    expect(await row("MATTR").innerText()).toMatch(/0\.714\s+–/);

    await pick(file("old.txt", Buffer.from("café", "latin1")));
    await lab.see("Can't read old.txt: it is not UTF-8 text");
    expect(await lab.field("Text to measure").inputValue()).toBe(text);
  });
});
