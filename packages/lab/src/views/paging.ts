import type { Page } from "../api/replies";

export type Paging = Pick<Page<unknown>, "page" | "pageSize">;

export function windowOf({ page, pageSize }: Paging): { skip: number; take: number } {
  return { skip: (page - 1) * pageSize, take: pageSize };
}

export function pageOf<Item>(items: Item[], total: number, { page, pageSize }: Paging): Page<Item> {
  return { items, total, page, pageSize };
}
