import { createElement as h, type ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { type Block, marked, type Report, type Table, visible } from "./document";
import { forestPlot } from "./plot";

const STYLE = `
:root { color-scheme: light dark; --ink: #1c2024; --soft: #596068; --line: #d9dde1; --mark: #1f5fbf; --page: #fff }
@media (prefers-color-scheme: dark) { :root { --ink: #e7e9ec; --soft: #a4abb3; --line: #383d43; --mark: #7fb0ff; --page: #15181b } }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.55 system-ui, sans-serif; color: var(--ink); background: var(--page); overflow-wrap: break-word }
h2 { margin-top: 2.2rem; font-size: 1.2rem }
figure { margin: 1.4rem 0; overflow-x: auto; break-inside: avoid }
figcaption { margin-bottom: .4rem; color: var(--soft); font-size: 13px }
table { width: 100%; border-collapse: collapse; font-size: 13px }
th, td { padding: 4px 8px; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
svg { display: block; width: 100%; min-width: 40rem; font-size: 13px; fill: var(--ink) }`;

function tableOf({ header, rows, labels }: Table): ReactNode {
  const line = (tag: "th" | "td", cells: readonly string[]): ReactNode =>
    h("tr", null, ...cells.map((text, column) => h(tag, { className: column < labels ? undefined : "number" }, text)));
  return h(
    "table",
    null,
    h("thead", null, line("th", header)),
    h("tbody", null, ...rows.map((row) => line("td", row))),
  );
}

function nodeOf(block: Block, report: Report): ReactNode {
  if (block.type === "heading") return h("h2", null, block.text);
  if (block.type === "paragraph") return h("p", null, block.text);
  if (block.type === "list") return h("ul", null, ...block.items.map((item) => h("li", null, item)));
  const caption = h("figcaption", null, marked(block.caption, report));
  return h("figure", null, caption, block.type === "table" ? tableOf(block) : forestPlot(block));
}

/** One file that loads nothing and runs nothing. */
export function toHtml(report: Report): string {
  const head = h(
    "head",
    null,
    h("meta", { charSet: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("title", null, report.title),
    h("style", null, STYLE),
  );
  const marks = report.marks.length > 0 && h("p", null, h("strong", null, marked("", report).trim()));
  const main = h(
    "main",
    null,
    h("h1", null, report.title),
    marks,
    ...report.blocks.map((block) => nodeOf(block, report)),
  );
  return `<!doctype html>\n${visible(renderToStaticMarkup(h("html", { lang: "en" }, head, h("body", null, main))))}\n`;
}
