import { expect, test } from "vitest";
import { inBrowser } from "./dashboard.fixture";

inBrowser(
  "training",
  (lab) => {
    test("the form names a fault in the recipe, and a run that can't start says why", async () => {
      await lab.page.goto("/training/new");
      await lab.field("Variant").selectOption("RL");
      await lab.see("a model is rewarded only for its own moves");
      await lab.field("Variant").selectOption("L");
      await lab.field("KL from").selectOption("start");
      await lab.field("KL from").selectOption("Not set");
      expect(String((await lab.save("Save the recipe")).bytes)).not.toContain("klFrom");
      await lab.field("Name").fill("first");
      await lab.button("Start the run").click();
      await lab.page.waitForURL("**/training/first");
      await lab.see("The trainer's Python can't be started");
      await lab.button("Resume").waitFor();
    });
  },
  { CETERIS_PYTHON: "no-such-python" },
);
