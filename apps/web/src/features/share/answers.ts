// Answers the pages' requests from a site's files. A list is stored whole, and is searched, ordered and paged here.
import type { RewriteRow, UnitDifference } from "@ceteris/features/study";
import type { Page } from "@ceteris/runner";
import type { Replies } from "./unpack";

export type ReadFile = (name: string) => Promise<Replies>;

type Query = Record<string, string | undefined>;

interface List {
  /** The parts of the query that `select` sees to. The rest says which stored list is meant. */
  takes: string[];
  select(rows: never[], query: Query): unknown[];
}

const PAGE_SIZE = 25;

function wordsOf({ original, delivered, attempts }: RewriteRow): string[] {
  return [original, delivered, ...attempts.flatMap(({ text, reasons }) => [text ?? "", ...reasons])];
}

const LISTS: Record<string, List> = {
  rewrites: {
    takes: ["arm", "predicate", "verdict", "search"],
    select: (rows: RewriteRow[], query) =>
      rows.filter(
        (row) =>
          (["arm", "predicate", "verdict"] as const).every((name) => (query[name] ?? row[name]) === row[name]) &&
          wordsOf(row).some((words) => words.toLowerCase().includes(query.search?.toLowerCase() ?? "")),
      ),
  },
  "by-unit": {
    takes: ["game", "sort", "wordings"],
    select(rows: UnitDifference[], { game, sort }): UnitDifference[] {
      const kept = rows.filter((row) => game === undefined || (row.cluster ?? row.game) === Number(game));
      return sort === "order" ? kept : kept.sort((x, y) => Math.abs(y.difference) - Math.abs(x.difference));
    },
  },
};

async function stored(read: ReadFile, address: string): Promise<unknown> {
  const inFirst = (await read("0"))[address];
  if (inFirst) return inFirst;
  const file = ((await read("index")).files as Record<string, number>)[address];
  return file === undefined ? undefined : (await read(String(file)))[address];
}

/** What the API replied to this address, or undefined if the site does not hold that. */
export async function answer(read: ReadFile, address: string): Promise<unknown> {
  const [path = "", search] = address.split("?");
  const rest = new URLSearchParams(search);
  const query: Query = Object.fromEntries(rest);
  const [, list] = Object.entries(LISTS).find(([name]) => new RegExp(`^/api/studies/[^/]+/${name}$`).test(path)) ?? [];
  for (const name of ["page", "pageSize", ...(list?.takes ?? [])]) rest.delete(name);
  rest.sort();
  const reply = (await stored(read, `${path}?${rest}`)) as Page<never> | undefined;
  if (!reply?.pageSize) return reply;
  const rows = list?.select(reply.items, query) ?? reply.items;
  const [page, pageSize] = [Math.max(1, Number(query.page ?? 1)), Number(query.pageSize ?? PAGE_SIZE)];
  return { ...reply, items: rows.slice((page - 1) * pageSize, page * pageSize), total: rows.length, page, pageSize };
}
