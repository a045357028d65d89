import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { installation } from "../ceteris.fixture";
import { eventually, inBrowser } from "./dashboard.fixture";

const ceteris = installation();

inBrowser("calibrating and planning", (lab) => {
  it("runs on the page beside other requests, can be cancelled, and gives what the command does in two threads", async () => {
    await lab.api("/calibration", { studies: 1000, games: [500], bias: [0], replay: ["full"] });
    await expect(lab.api("/calibration", {})).rejects.toThrow("running already");
    await lab.page.goto("/calibration");
    await lab.see("of 1,000");
    await lab.button("Cancel").click();
    await lab.button("Cancel the calibration").click();
    await lab.see("The calibration was cancelled.");

    await lab.field("Studies").fill("2");
    await lab.field("Games").fill("six");
    await lab.button("Calibrate").click();
    await lab.see("must be a number");
    await lab.field("Games").fill("6");
    await lab.field("Replays").selectOption("probe");
    await lab.button("Calibrate").click();
    await lab.see("Coverage. No bias, probe-only replays");
    expect((await lab.save("Save False alarms as SVG")).name).toContain("simulated");

    const flags = "--studies 2 --games 6 --bias 0 --replay probe --threads 2 --charts charts.svg --json";
    const { json } = await ceteris.command(["calibrate", ...flags.split(" ")]);
    expect(json.conditions).toEqual((await lab.api("/calibration")).conditions);
    expect(readFileSync(join(ceteris.folder, "charts.svg"), "utf8")).toContain("False alarms");
  });

  it("plans on the page in percentage points what the command plans from the pilot's table", async () => {
    const small = { games: 4, options: { maxDays: 1 }, replay: "probe", paraphrase: false };
    await lab.api("/studies", { name: "pilot", arms: ["range.low"], ...small });
    await lab.finished("/studies/pilot");
    const table = ceteris.write(
      "outcomes.csv",
      await (await fetch(`${lab.url}/api/studies/pilot/outcomes.csv`)).text(),
    );
    const { json } = await ceteris.command(["plan", table, "--effect", "0.01", "--cost-per-game", "2", "--json"]);
    expect(json.simulated).toBe(true);

    await lab.page.goto("/studies/pilot/plan");
    await lab.see("To detect an effect of 5 percentage points");
    await lab.field("Effect (percentage points)").fill("1");
    await lab.field("Budget (US$)").fill("300");
    await lab.see("A budget needs a cost per game");
    await lab.field("Cost per game (US$)").fill("2");
    await lab.see("$300.00 buys 150 games.");
    await lab.see(`takes ${json.needs.detect.games.value} games`);
    await eventually(() => lab.page.locator(".recharts-line-curve").count()).toBe(2);
  });
});
