import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect } from "vitest";
import { installation, until } from "../ceteris.fixture";
import { startStandIn } from "../stand-in/server";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** The first draws no window of its own, and so takes the least time. */
const BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // With these, a file's tests share the scripts that the first has compiled, and fewer processes pass messages.
  "--process-per-site",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2",
  "--js-flags=--no-opt --no-maglev --no-flush-bytecode --min-semi-space-size=16",
];

const executablePath =
  process.env.CHROME_PATH ||
  BROWSERS.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name))).find(
    (path) => existsSync(path),
  );

const NO_BROWSER = "No browser: put chromium on PATH, or set CHROME_PATH.";

/** One for all the files that a worker runs. Playwright closes it when the worker is ended. */
let browser: Browser | undefined;

/** Runs in the page. Axe would spend a third of its time on parsing the same few colours again and again. */
function rememberColours() {
  const { Color } = axe.commons.color;
  const { parseString } = Color.prototype;
  const parsed = new Map();
  Color.prototype.parseString = function (text) {
    if (!parsed.has(text)) parsed.set(text, parseString.call(new Color(), text));
    const { r, g, b, alpha } = parsed.get(text);
    return Object.assign(this, { r, g, b, alpha });
  };
}

/** What axe finds on the page as it stands, by all its rules or by those named. */
async function violationsOn(page, runOnly) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE};(${rememberColours})()`);
  return page.evaluate(
    async (options) => {
      const { violations } = await axe.run(options);
      return violations.map(({ id, impact, nodes }) => ({ id, impact, html: nodes[0].html }));
    },
    { resultTypes: ["violations"], ...(runOnly && { runOnly }) },
  );
}

/** Runs in the page. It finds the texts and controls past either side of the window that no scrolling brings into it. */
function outsideTheWindow() {
  const scrolls = (box) => box && (getComputedStyle(box).overflowX === "auto" || scrolls(box.parentElement));
  return [...document.querySelectorAll("main *, [role=dialog] *")]
    .filter((element) => {
      const { left, right, width } = element.getBoundingClientRect();
      const isOutside = width > 0 && (left < -1 || right > innerWidth + 1);
      return (
        isOutside && element.childElementCount === 0 && element.checkVisibility() && !scrolls(element.parentElement)
      );
    })
    .map((element) => `${location.href}: ${element.outerHTML.slice(0, 200)}`);
}

/**
 * A suite with the built server on an empty home, a stand-in provider named `standin`, and a fresh page for each
 * test. An error thrown in the page fails the test. `settings` are added to the server's environment.
 */
export function inBrowser(title, suite, settings = {}) {
  if (!executablePath) {
    if (process.env.CI === "true") throw new Error(NO_BROWSER);
    console.warn(`Skipped "${title}". ${NO_BROWSER}`);
  }
  describe.skipIf(!executablePath)(title, () => {
    let server: ReturnType<ReturnType<typeof installation>["start"]> | undefined;
    let errors = [];
    /** It stays open between tests, which keeps their process alive. */
    let anchor: Page;
    const lab = {
      /** The command, on the server's home. */
      ceteris: installation(),
      get log() {
        return server.output.stdout + server.output.stderr;
      },
      async api(path, body) {
        const post = body && {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify(body),
        };
        const response = await fetch(`${lab.url}/api${path}`, post);
        const reply = await response.json();
        if (!response.ok) throw new Error(`${path}: ${reply.error.message}`);
        return reply;
      },
      finished: (path) => until(() => lab.api(path).then((run) => run.status === "done" && run)),
      button: (name) => lab.page.getByRole("button", { name, exact: true }),
      link: (name) => lab.page.getByRole("link", { name, exact: true }),
      field: (name) => lab.page.getByLabel(name, { exact: true }),
      see: (text) => lab.page.getByText(text).first().waitFor(),
      violations: () => violationsOn(lab.page),
      async faults() {
        const { page } = lab;
        await page.waitForFunction(() => document.title && !document.querySelector(".loading, [aria-busy=true]"));
        const found = [];
        for (const colorScheme of ["light", "dark"]) {
          await page.emulateMedia({ colorScheme });
          // A theme changes nothing but colours.
          const violations = await violationsOn(
            page,
            colorScheme === "dark" && ["color-contrast", "link-in-text-block"],
          );
          const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
          found.push(...serious.map(({ id, html }) => `${page.url()} (${colorScheme}) ${id}: ${html}`));
        }
        await page.setViewportSize({ width: 375, height: 800 });
        await eventually(() => page.evaluate(() => [location.href, document.documentElement.scrollWidth])).toEqual([
          page.url(),
          375,
        ]);
        // What is cut off by its box makes the page no wider.
        await eventually(() => page.evaluate(outsideTheWindow)).toEqual([]);
        await page.setViewportSize({ width: 1440, height: 900 });
        return found;
      },
      async save(name) {
        const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button(name).click()]);
        return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
      },
    };

    beforeAll(async () => {
      lab.standIn = await startStandIn();
      server = lab.ceteris.start(["serve", "--port", "0"], { STANDIN_BASE_URL: lab.standIn.url, ...settings });
      browser ??= await chromium.launch({ executablePath, args: FLAGS });
      const stopped = server.ended.then(() => `The server stopped. Has "npm run build" been run?\n${lab.log}`);
      lab.url = await Promise.race([until(() => /Ceteris is at (http\S+)\s/.exec(lab.log)?.[1]), stopped]);
      expect(lab.url).toMatch(/^http/);
      const viewport = { width: 1440, height: 900 };
      // Without a graphics card, a spinner takes a whole core.
      const context = await browser.newContext({ baseURL: lab.url, viewport, reducedMotion: "reduce" });
      anchor = await context.newPage();
      await anchor.goto("/api/health");
    });
    afterAll(async () => {
      await anchor?.context().close();
      await server?.stop("SIGTERM");
      await lab.standIn?.close();
    });
    beforeEach(async () => {
      lab.page = await anchor.context().newPage();
      lab.page.setDefaultTimeout(60_000);
      errors = [];
      lab.page.on("pageerror", (error) => errors.push(error.message));
    });
    afterEach(async () => {
      const context = anchor.context();
      for (const page of context.pages()) if (page !== anchor) await page.close();
      await context.clearCookies();
      await anchor.evaluate(() => localStorage.clear());
      expect(errors).toEqual([]);
    });
    suite(lab);
  });
}

/** Waits for what the page shows to settle on a value. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });
