import { mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { newHome } from "../home.fixture";
import { inBrowser } from "./dashboard.fixture";

const home = newHome();
mkdirSync(join(home, "snapshots"));
renameSync(join(home, "database"), join(home, "snapshots", "1"));

inBrowser(
  "a database made in place of a lost one",
  (lab) => {
    it("is told of on every page, until that is dismissed", async () => {
      const { message } = (await lab.api("/storage")).restore;
      expect(lab.log).toContain(message);
      for (const path of ["/calibration", "/"]) {
        await lab.page.goto(path);
        await lab.see(message);
      }
      expect(await lab.faults()).toEqual([]);
      await lab.button("Dismiss").click();
      await lab.page.reload({ waitUntil: "networkidle" });
      expect(await lab.page.getByText(message).count()).toBe(0);
    });
  },
  { CETERIS_HOME: home },
);
