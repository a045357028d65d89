import { type Block, marked, type Report, visible } from "./document";

/** Words from a model or a user can't open a tag, a link, a formula or a cell. */
function escaped(text: string): string {
  return visible(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*<>[\]|&$~#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)/gu, "\\$&");
}

function textOf(block: Block, report: Report): string {
  switch (block.type) {
    case "heading":
      return `## ${escaped(block.text)}`;
    case "paragraph":
      return escaped(block.text);
    case "list":
      return block.items.map((item) => `- ${escaped(item)}`).join("\n");
    case "plot":
      return "";
    case "table": {
      const [header, ...rows] = [block.header, ...block.rows].map((cells) => cells.map(escaped));
      const rule = block.header.map((_, column) => (column < block.labels ? "---" : "---:"));
      const lines = [header, rule, ...rows].map((cells) => `| ${cells?.join(" | ")} |`);
      return `${escaped(marked(block.caption, report))}\n\n${lines.join("\n")}`;
    }
  }
}

export function toMarkdown(report: Report): string {
  const marks = report.marks.length > 0 ? `**${marked("", report).trim()}**` : "";
  const parts = [`# ${escaped(report.title)}`, marks, ...report.blocks.map((block) => textOf(block, report))];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
