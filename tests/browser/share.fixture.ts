import { expect } from "vitest";

const NEEDS_SERVER =
  /^(Resume|Pause|Cancel|Delete|Export|Extend|Clone|Archive|Report|Share|Outcomes$|Look now|What.if|Prompts|Belief trace|Validation|Annotation)/;

/** Watches a shared site that lies at the address `folder`, and gives a check for each of its pages. */
export function watchSite({ page, see }, folder) {
  const strays = [];
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(folder) || strays.push(request.url()),
  );
  page.on("console", (message) => message.type() === "error" && strays.push(message.text()));

  /** The page has all that it asked for, from its own folder alone, and no control that would need a server. */
  return async function isWhole(words) {
    await see(words);
    await page.waitForFunction(() => !document.querySelector(".loading, [aria-busy=true]"));
    expect([...strays, ...(await page.getByRole("alert").allTextContents())], page.url()).toEqual([]);
    const names = await page
      .locator("a, button")
      .evaluateAll((all) => all.map((each) => each.ariaLabel ?? each.textContent.trim()));
    expect(names.filter((name) => NEEDS_SERVER.test(name))).toEqual([]);
  };
}
