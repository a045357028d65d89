import { expect } from "vitest";

/** Checks that the manual has the page and the heading that each setting on show links to, and gives those links. */
export async function explained({ page, api }) {
  const hrefs = await page.locator(".caption a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  const pages = new Map();
  for (const href of new Set(hrefs)) {
    const [path, anchor] = href.replace("/manual/", "").split("#");
    if (!pages.has(path)) pages.set(path, (await api(`/manual?page=${path}`)).html);
    expect.soft(!anchor || pages.get(path).includes(` id="${anchor}"`), href).toBe(true);
  }
  return hrefs;
}
