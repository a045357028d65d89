import { type Block, marked, type Report, type Table, visible } from "./document";

const SPECIAL: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "−": "$-$",
  _: "\\_\\allowbreak{}",
};

const PREAMBLE = String.raw`% pdflatex reads Latin letters. For other scripts, use lualatex with a font that has them.
\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=2cm]{geometry}
\usepackage{array,booktabs,longtable}
\setlength{\emergencystretch}{4em}
\setlength{\LTcapwidth}{\linewidth}
\setlength{\tabcolsep}{4pt}`;

/** A table of examples is all words, and its last two columns are long. */
const PROSE = String.raw`>{\raggedright\arraybackslash}p{0.33\linewidth}`;

function escaped(text: string): string {
  return visible(text)
    .replace(/\s+/g, " ")
    .replace(/[\\~^<>|[\]*−_{}$&#%]/g, (character) => SPECIAL[character] ?? `\\${character}`)
    .replace(/[0-9a-f]{32}(?=[0-9a-f]{32})/g, "$&\\allowbreak{}");
}

function tableOf({ caption, header, rows, labels }: Table, report: Report): string {
  const isProse = labels === header.length;
  const columns = header.map((_, column) => (column >= labels ? "r" : isProse && column >= labels - 2 ? PROSE : "l"));
  const line = (cells: readonly string[]): string => `${cells.map(escaped).join(" & ")} \\\\`;
  return [
    `{\\footnotesize\\begin{longtable}{${columns.join("")}}`,
    `\\caption{${escaped(marked(caption, report))}} \\\\`,
    "\\toprule",
    line(header),
    "\\midrule",
    ...rows.map(line),
    "\\bottomrule",
    "\\end{longtable}}",
  ].join("\n");
}

function textOf(block: Block, report: Report): string {
  switch (block.type) {
    case "heading":
      return `\\section*{${escaped(block.text)}}`;
    case "paragraph":
      return escaped(block.text);
    case "list":
      return ["\\begin{itemize}", ...block.items.map((item) => `\\item ${escaped(item)}`), "\\end{itemize}"].join("\n");
    case "plot":
      return "";
    case "table":
      return tableOf(block, report);
  }
}

export function toLatex(report: Report): string {
  const title = `\\section*{\\LARGE ${escaped(report.title)}}\n\\textbf{${marked("", report).trim()}}`;
  const parts = [
    PREAMBLE,
    "\\begin{document}",
    title,
    ...report.blocks.map((block) => textOf(block, report)),
    "\\end{document}",
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
