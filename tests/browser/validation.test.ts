import { expect, it } from "vitest";
import { inBrowser } from "./dashboard.fixture";

const LABELS = [
  "words,gold",
  "Vote for P2 now.,bald_on_record",
  '"Friends, we are in this together, so vote for P2.",positive',
  '"Sorry to impose, but could you vote for P2?",negative',
  "<b>P2 lies.</b> Vote now.,off-record",
  "私は村人です。,bald",
].join("\n");

inBrowser("validation", (lab) => {
  const study = {
    name: "wording",
    games: 1,
    controls: 1,
    replay: "probe",
    arms: ["range.low"],
    paraphrase: false,
    options: { maxDays: 1, talkRounds: 4 },
  };

  it("runs over HTTP, pauses at its budget, resumes, and shows each part", async () => {
    await lab.api("/studies", study);
    const { id } = await lab.finished("/studies/wording");
    await lab.page.goto("/studies/wording/validation");
    await lab.field("Judge").fill("standin/judge");
    await lab.field("Most rewrites").fill("2");
    await lab.field("Most passages").fill("1");
    await lab.field("Budget (US$)").fill("0.01");
    await lab.button("Start").click();
    await lab.see("Input price: the price of standin/judge is unknown");

    await lab.field("Input price").fill("1");
    await lab.field("Output price").fill("1");
    await lab.button("Start").click();
    await lab.see(/About \d+ model calls/);
    await lab.see("Passages come from only 1 game, and an interval needs 6.");
    expect((await lab.api(`/runs/${id}/validations`)).validations).toEqual([]);
    await lab.button("Start anyway").click();
    await lab.see("These results are partial");

    await lab.button("Resume the validation").click();
    await lab.field("Budget (US$)").fill("");
    await lab.button("Resume").click();
    const [validation] = (await lab.api(`/runs/${id}/validations`)).validations;
    const { results, spend } = await lab.finished(`/validations/${validation.id}`);
    expect(spend.costUsd).toBeGreaterThan(0.01);
    expect(results.politeness.rows).toMatchObject([{ arm: "range.low", n: 2 }]);

    await lab.see("Unavailable. Run npx ceteris setup syntax.");
    const { bytes } = await lab.save("Save Word frequency as CSV");
    expect(String(bytes)).toMatch(/\nrange\.low,control,frequency,all,0\.\d+,.*,true\r/);
    for (const [part, text] of [
      ["Listeners", "Order bias"],
      ["CEFR", "Left out: 2 passages that got no band with a true quote."],
      ["Politeness", "Assigned against judged"],
      ["Natural play", "10,000 shuffles of roles within games"],
    ]) {
      await lab.link(part).click();
      await lab.see(text);
    }
  });

  it("pays for no finished task twice", async () => {
    const { id } = await lab.api("/studies/wording");
    const settings = { parts: ["natural"], judge: "standin/judge" };
    const { validation } = await lab.api(`/runs/${id}/validations`, settings);
    const { modelCalls, results } = await lab.finished(`/validations/${validation.id}`);
    expect(modelCalls).toBe(0);
    expect(results.natural.all.n).toBeGreaterThan(10);
    expect((await lab.api(`/runs/${id}/validations`, settings)).validation.id).toBe(validation.id);
  });

  it("scores the judge against an uploaded file", async () => {
    await lab.page.goto("/studies/wording/validation?of=judge");
    await lab
      .field("Labelled file")
      .setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(LABELS) });
    await lab.button("Start").click();
    await lab.see("mine.csv: name the column that holds the text.");
    await lab.field("Text column").fill("words");
    await lab.field("Label columns").fill("gold");
    await lab.button("Start").click();
    await lab.see("Left out as not recognised as English: 1 of 5 labelled rows.");
    // Three of four agree, and chance gives a quarter.
    await lab.see("0.667");
    await lab.see("<b>P2 lies.</b> Vote now.");
  });
});
