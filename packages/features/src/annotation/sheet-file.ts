import { BYTE_ORDER_MARK, formatTable, InputError, parseTable, quote, suggest } from "@ceteris/input";
import type { Question } from "./questions";
import { type Label, labelOf, type Placed, type SheetItem } from "./sheet";

const ITEM = "item";

function instruction({ name, prompt, choices }: Question): string {
  const values = choices.map(({ value, help }) => (help ? `${value} (${help.replace(/\.$/, "")})` : value));
  return `${name}: ${prompt} Write ${values.join(" / ")}`.replace(/\s+/g, " ");
}

/** A sheet for a spreadsheet: a line of instructions for each question, and then the table. */
export function formatSheet(questions: readonly Question[], items: readonly SheetItem[]): string {
  const texts = Object.keys(items[0]?.shown ?? {});
  const names = questions.map(({ name }) => name);
  const rows = items.map(({ id, shown, answers }) => [
    id,
    ...texts.map((text) => shown[text]),
    ...names.map((name) => answers[name]),
  ]);
  const titles = questions.map((question) => formatTable([instruction(question)], []));
  return [BYTE_ORDER_MARK, ...titles, formatTable([ITEM, ...texts, ...names], rows)].join("");
}

function plain(written: string): string {
  return written
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_")
    .replace(/_politeness$/, "");
}

/** The labels in a returned sheet. Its rows may be in any order, or be left out, and an empty cell is no answer. */
export function parseSheet(
  text: string,
  fileName: string,
  questions: readonly Question[],
  sheet: readonly Placed[],
): Label[] {
  const { rows } = parseTable(text, fileName, [ITEM, ...questions.map(({ name }) => name)]);
  const byCode = new Map(sheet.map((placed) => [placed.code, placed]));
  const lines = new Map<Placed, number>();
  const labels = rows.flatMap((row) => {
    const code = row.text(ITEM);
    if (code === null) throw row.error(ITEM, "the row names no item.");
    const placed = byCode.get(plain(code));
    if (!placed) throw row.error(ITEM, `${quote(code)} is not on this sheet. Each person has a sheet of their own.`);
    if (lines.has(placed)) throw row.error(ITEM, `${quote(code)} is already on line ${lines.get(placed)}.`);
    lines.set(placed, row.line);
    return questions.flatMap(({ name, choices }) => {
      const written = row.label(name);
      if (!written) return [];
      const chosen = choices.find(({ value, label }) => [value, plain(label)].includes(plain(written)));
      const values = choices.map(({ value }) => value);
      if (!chosen) throw row.error(name, `${quote(written)} is not a choice. ${suggest(written, values)}`);
      return labelOf(placed, name, chosen.value);
    });
  });
  if (labels.length === 0) throw new InputError(`${fileName} has no answers. Is it the sheet as it went out?`);
  return labels;
}
