import { expect, it } from "vitest";
import { toHtml } from "./html";
import { toLatex } from "./latex";
import { toMarkdown } from "./markdown";

const HOSTILE = "<script>x</script> | [a](b) \\input{x} 50% $1 & #_\n# no";

const report = {
  title: "a_study",
  marks: ["Simulated"],
  blocks: [
    { type: "list", items: [HOSTILE] },
    { type: "table", caption: "Effects.", header: ["Contrast", "Estimate"], rows: [[HOSTILE, "−1.5"]], labels: 1 },
    { type: "plot", caption: "Plot.", margin: 5, rows: [{ label: HOSTILE, estimate: -5, ci: [-10, 0], found: true }] },
  ],
};

it("keeps words as words in HTML, and draws an interval where its axis says", () => {
  const html = toHtml(report);
  expect(html).not.toContain("<script");
  expect(html.match(/&lt;script&gt;/g)).toHaveLength(3);
  expect(html).toContain("<figcaption>Effects. Simulated.</figcaption>");
  const tick = (label) => new RegExp(`<text x="([\\d.]+)"[^>]*>${label}<`).exec(html)[1];
  expect(html).toContain(`<line x1="${tick("−10")}" x2="${tick("0")}" y1="13"`);
  expect(html).toContain(`<circle cx="${tick("−5")}"`);
});

it("keeps words as words, and a row as one row, in Markdown", () => {
  expect(toMarkdown(report)).toContain(
    "Effects. Simulated.\n\n| Contrast | Estimate |\n| --- | ---: |\n| \\<script\\>x\\</script\\> \\| \\[a\\](b) \\\\input{x} 50% \\$1 \\& \\#\\_ \\# no | −1.5 |",
  );
});

it("keeps words as words in LaTeX", () => {
  const latex = toLatex(report);
  expect(latex).toContain("\\caption{Effects. Simulated.}");
  expect(latex).toContain(
    "{[}a{]}(b) \\textbackslash{}input\\{x\\} 50\\% \\$1 \\& \\#\\_\\allowbreak{} \\# no & $-$1.5 \\\\",
  );
});

it.each([toHtml, toMarkdown, toLatex])("spells out control characters in every part of a report: %o", (write) => {
  const text = "a\u001b[2J\u0007\u009b\u202eb";
  const rows = [{ label: text, estimate: 1, ci: null, found: false }];
  const blocks = [
    { type: "paragraph", text },
    { type: "table", caption: text, header: [text], rows: [[text]], labels: 1 },
    { type: "plot", caption: text, rows },
  ];
  const written = write({ title: text, marks: [], blocks });
  expect(written).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  expect(written).toContain("2J(U+0007)(U+009B)(U+202E)b");
});
