// The manual is the Markdown in docs/, which ships with the package, so the dashboard can show it with no network.

import { readFile } from "node:fs/promises";
import { join, posix } from "node:path";
import { errorCode, NotFoundError, quote } from "@ceteris/input";
import { ROOT } from "@ceteris/runner";

export const INDEX = "README";

/** `path` has been checked to hold no dots but its extension's, so it can't leave the folder. */
export function readDocs(path: string): Promise<Buffer<ArrayBuffer>> {
  return readFile(join(ROOT, "docs", path)).catch((error) => {
    throw errorCode(error) === "ENOENT" ? new NotFoundError(`The manual has no ${quote(path)}.`) : error;
  });
}

/** Where the dashboard has what a page links to. Null for a file outside the manual, which it does not serve. */
function addressOf(href: string, page: string): string | null {
  if (/^(https?:|#)/.test(href)) return href;
  const target = posix.join(posix.dirname(page), href);
  if (target.startsWith("images/")) return `/api/manual/${target}`;
  const [, linked, anchor = ""] = /^([\w/-]+)\.md(#.*)?$/.exec(target) ?? [];
  return linked ? `/manual${linked === INDEX ? "" : `/${linked}`}${anchor}` : null;
}

/** A page as HTML, whose headings have the anchors that GitHub gives them. */
export async function manualPage(page: string): Promise<{ title: string; html: string }> {
  const markdown = String(await readDocs(`${page}.md`));
  // No command needs these, so none waits for them to load.
  const [{ Marked }, { gfmHeadingId }] = await Promise.all([import("marked"), import("marked-gfm-heading-id")]);
  const marked = new Marked(gfmHeadingId(), {
    walkTokens(token): void {
      if (token.type !== "link" && token.type !== "image") return;
      const href = addressOf(token.href, page);
      Object.assign(token, href ? { href } : { type: "em" });
    },
    // The manual's only HTML is its comments.
    renderer: { html: () => "" },
  });
  // A keyboard must be able to scroll a wide table.
  const html = marked.parse(markdown, { async: false }).replaceAll("<table>", '<table tabindex="0">');
  return { title: /^# (.+)/m.exec(markdown)?.[1] ?? page, html };
}
