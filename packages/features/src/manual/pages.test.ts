import { expect, it } from "vitest";
import { feature } from "./feature";
import { manualPage } from "./pages";

it("leads links to the dashboard's own pages, and leaves as text those to files that it does not serve", async () => {
  const { title, html } = await manualPage("architecture");
  expect(title).toBe("Architecture");
  expect(html).toContain('<h2 id="a-runs-life">');
  expect(html).toContain("<em><code>RunKind</code></em>");
  const links = [...html.matchAll(/href="([^"]+)"/g)].map(([, href]) => href);
  expect(links.length).toBeGreaterThan(0);
  expect(links.filter((href) => !/^(\/manual\/[\w/-]+)?(#.+)?$/.test(href))).toEqual([]);
});

it("reads nothing outside the manual", async () => {
  const { "GET /api/manual": pages, "GET /api/manual/images/{name}": images } = feature.routes;
  for (const page of ["../README", "/etc/x", "a/../../README"])
    expect(pages.query.safeParse({ page }).success).toBe(false);
  expect(images.path.safeParse({ name: "../../x.png" }).success).toBe(false);
  await expect(manualPage("nothing")).rejects.toMatchObject({ code: "not_found" });
});
