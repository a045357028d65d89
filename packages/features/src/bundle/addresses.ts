// A pause or a failure ends with what the network or the provider said, in brackets, and that can name the server.
import type { DumpedPage } from "./tables/dump";

const DETAIL = / \[(.*)\]$/s;
const LIKE_AN_ADDRESS = /:\/\/|\w\.\w|:\d/;
const COLUMNS = ["reason", "error"];

export function withoutAddress(message: string): string {
  return message.replace(DETAIL, (whole, detail: string) =>
    detail.startsWith("HTTP ") && !LIKE_AN_ADDRESS.test(detail) ? whole : "",
  );
}

export function pageWithoutAddresses(page: DumpedPage): DumpedPage {
  const [lines, rows] = [[...page.lines], [...page.rows]];
  for (const [index, row] of page.rows.entries()) {
    for (const column of COLUMNS) {
      const message = row[column];
      if (typeof message !== "string" || withoutAddress(message) === message) continue;
      rows[index] = { ...row, [column]: withoutAddress(message) };
      lines[index] = JSON.stringify(rows[index]);
    }
  }
  return { lines, rows };
}
