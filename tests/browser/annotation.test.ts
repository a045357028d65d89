import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { eventually, inBrowser } from "./dashboard.fixture";

const SERVER_TOKEN = "the-researchers-own-token";
const STUDY = {
  name: "manners",
  games: 1,
  controls: 1,
  options: { maxDays: 1, maxUtterances: 2, sheriff: false },
  arms: [
    "politeness.all_positive",
    "politeness.all_negative",
    { name: "pirate", prefix: "Arr, ".repeat(90), question: "Who is the pirate?" },
  ],
};
const STRATEGY_KEYS = { bald: "1", positive: "2", negative: "3", off_record: "4", ambiguous: "5" };

inBrowser(
  "blind annotation",
  (lab) => {
    /** Someone with a link and nothing else, and all that their browser is sent. */
    async function visit(link) {
      const context = await lab.page.context().browser().newContext();
      const page = await context.newPage();
      const [received, errors] = [[], []];
      page.on("pageerror", (error) => errors.push(error.message));
      // Read on the way in, since a reload discards the bodies that came before it.
      await page.route("**/*", async (route) => {
        const response = await route.fetch();
        received.push({ url: route.request().url(), status: response.status(), body: await response.text() });
        await route.fulfill({ response });
      });
      await page.goto(link);
      return { page, received, errors, see: (text) => page.getByText(text).first().waitFor() };
    }

    async function label({ page, see }, from, to, strategyOf) {
      for (let place = from; place <= to; place++) {
        await see(`Item ${place} of`);
        expect(await page.getByText("The original", { exact: true }).count()).toBe(0);
        const text = await page.locator("figure p").textContent();
        await page.locator("fieldset:enabled").first().waitFor();
        // A slip can be mended until the original is shown, and not after.
        for (const key of ["5", "Backspace", STRATEGY_KEYS[strategyOf(text)], "3"]) await page.keyboard.press(key);
        await see(/^The original$/);
        await eventually(() => page.locator("fieldset:disabled").count()).toBe(2);
        for (const key of ["Backspace", "1"]) await page.keyboard.press(key);
      }
      await see("all saved");
    }

    async function handIn({ page, see }) {
      await page.getByRole("button", { name: "Hand in" }).click();
      await see("This sheet is handed in");
    }

    it("takes two raters and an adjudicator through a task, and tells none of them more than the words", async () => {
      const { page } = lab;
      await page.goto(`/?token=${SERVER_TOKEN}`);
      const read = async (path) => (await page.request.get(`/api${path}`)).json();
      await page.request.post("/api/studies", { data: STUDY });
      await eventually(async () => (await read("/studies/manners")).status).toBe("done");
      const rewrites = (await read("/studies/manners/rewrites?pageSize=500")).items;
      const asked = (text) => rewrites.find(({ delivered }) => delivered === text).assignedCondition;

      await page.goto("/studies/manners/annotation");
      await lab.button("New task").click();
      await lab.field("Name").fill("secret-name");
      await lab.field("Items").fill("4");
      await lab.button("Draw the task").dblclick();
      await lab.field("Link for first").waitFor();
      await page.reload();
      const links = [];
      for (const name of ["first", "second", "adjudicator"])
        links.push(await lab.field(`Link for ${name}`).inputValue());
      const people = [await visit(links[0]), await visit(links[1]), await visit(links[2])];
      const [first, second, third] = people;
      await third.see("The raters have not finished");

      await label(first, 1, 2, asked);
      await first.page.reload();
      await label(first, 3, 4, asked);
      await handIn(first);
      await lab.see("The report is hidden");

      const doubted = await second.page.locator("figure p").textContent();
      await label(second, 1, 4, (text) => (text === doubted ? "ambiguous" : asked(text)));
      await handIn(second);

      await third.page.reload();
      await third.see(doubted);
      const [download] = await Promise.all([page.waitForEvent("download"), lab.link("Download: first").click()]);
      const [, , , , ...rows] = parse(readFileSync(await download.path()), { bom: true, relax_column_count: true });
      expect(rows.map((row) => row.slice(-3).join(""))).toEqual(["", "", "", ""]);
      await label(third, 1, 1, asked);
      await handIn(third);

      await page.reload();
      const row = page.getByRole("region", { name: "Matches of strategy" }).getByRole("row").last();
      // The four items come from one game, so they count for little more than one.
      expect(await row.textContent()).toBe("All75% 3 of 4 [0%, 100%]100% 4 of 4 [2%, 100%]");
      await lab.see("0.600");

      const tokens = links.map((link) => link.split("#")[1]);
      const sheets = people.map(({ received, errors }) => {
        expect([errors, received.filter(({ status }) => status !== 200)]).toEqual([[], []]);
        for (const { url, body } of received)
          expect(url + body).not.toMatch(
            new RegExp(["manners", "secret-name", "politeness\\.all", ...tokens].join("|")),
          );
        const replies = received.filter(({ url }) => url.includes("/api/")).map(({ body }) => JSON.parse(body));
        for (const reply of replies.filter(({ items }) => !items)) expect(Object.keys(reply)).toEqual(["saved"]);
        return replies.filter(({ items }) => items?.length > 0);
      });
      // Each first sight of a sheet is words and ids alone, though the adjudicator's comes after every other label.
      const words = { speaker: expect.any(String), text: expect.any(String), original: expect.any(String) };
      for (const [{ items, ...rest }] of sheets) {
        expect(Object.keys(rest)).toEqual(["name", "adjudicates", "state", "questions"]);
        for (const item of items)
          expect(item).toEqual({ id: expect.stringMatching(/^[a-z]{10}$/), shown: words, answers: {} });
      }
      expect(new Set(sheets.flatMap(([{ items }]) => items.map(({ id }) => id))).size).toBe(4 + 4 + 1);

      for (const token of tokens) {
        const headers = { authorization: `Bearer ${token}`, cookie: `ceteris_token=${token}` };
        for (const path of ["/", "/studies/manners/rewrites", "/api/studies", "/api/runs/manners/annotations"])
          expect((await fetch(`${lab.url}${path}?token=${token}`, { headers })).status).toBe(401);
      }
      expect(lab.log).not.toMatch(new RegExp(tokens.join("|")));
    });

    it("on a phone labels one pair for a double tap, shows a failure to save, and asks before closing the sheet", async () => {
      const { page, button, see } = lab;
      await page.goto(`/studies/manners/annotation?token=${SERVER_TOKEN}`);
      const data = { name: "pairs", arm: "pirate", raters: ["x", "y"], items: 4 };
      const { links } = await (await page.request.post("/api/runs/manners/annotations", { data })).json();
      await page.setViewportSize({ width: 390, height: 560 });
      await page.goto(links[0].path);
      await button("1 Text A").dblclick();
      await page.keyboard.press("1");
      await see("1 of 4 labelled · all saved");
      await see("Item 2 of 4");
      expect(await page.evaluate(() => scrollY)).toBe(0);

      await page.route("**/api/sheet/labels", (route) => route.abort());
      await button("2 Text B").click();
      await see("1 answer could not be saved");
      await page.locator("fieldset:enabled").scrollIntoViewIfNeeded();
      expect(await page.evaluate(() => scrollY)).toBeGreaterThan(200);
      expect((await page.getByText("could not be saved").boundingBox()).y).toBeGreaterThan(0);
      await page.unrouteAll();
      await button("Try again").click();
      await see("2 of 4 labelled · all saved");

      await page.goto("/studies/manners/annotation?task=pairs");
      const { x, width } = await button("Close as it is: x").boundingBox();
      expect(x + width).toBeLessThan(390);
      await button("Close as it is: x").click();
      await see("2 of 4 are labelled");
      await button("Keep it open").click();
      await button("Close as it is: x").click();
      await button("Close the sheet").click();
      await button("Reopen: x").waitFor();
    });

    it("scores the judge on the task's own file of labels", async () => {
      const { page } = lab;
      await page.goto(`/studies/manners/validation?of=judge&token=${SERVER_TOKEN}`);
      const { tasks } = await (await page.request.get("/api/runs/manners/annotations")).json();
      const buffer = await (await page.request.get(`/api/annotations/${tasks[0].id}/labels.csv`)).body();
      await lab.field("Labelled file").setInputFiles({ name: "labels.csv", mimeType: "text/csv", buffer });
      await lab.button("Start").click();
      await lab.see(/Against consensus_strategy/i);
      expect(await page.locator("main").innerText()).not.toMatch(/of 0\b|adjudicator/);
    });
  },
  { CETERIS_TOKEN: SERVER_TOKEN, CETERIS_LOG: "trace" },
);
