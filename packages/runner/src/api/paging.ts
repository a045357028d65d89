import { type Database, listRuns, type Run } from "@ceteris/store";
import type { Page } from "./replies";

export type Paging = Pick<Page<unknown>, "page" | "pageSize">;

export function windowOf({ page, pageSize }: Paging): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}

export function pageOf<Item>(items: Item[], total: number, { page, pageSize }: Paging): Page<Item> {
  return { items, total, page, pageSize };
}

/** One page of the stored runs that match, newest first, each as `view` shows it. */
export async function pageOfRuns<Spec, Item>(
  database: Database,
  where: Parameters<typeof listRuns>[1],
  paging: Paging,
  view: (run: Run<Spec>) => Item | Promise<Item>,
): Promise<Page<Item>> {
  const { runs, total } = await listRuns<Spec>(database, where, windowOf(paging));
  return pageOf(await Promise.all(runs.map(view)), total, paging);
}
