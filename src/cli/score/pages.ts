import type { NextPageFragment } from "../generated/operations.js";

export interface Page<Item> {
  nodes: Item[];
  pageInfo: NextPageFragment;
}

type Fetch<Item> = (after: string | null) => Promise<Page<Item> | null | undefined>;

/** Reads a list to its end. A missing page means that the list's owner was removed meanwhile. */
export async function allPages<Item>(fetch: Fetch<Item>, firstPage?: Page<Item>): Promise<Item[]> {
  const items: Item[] = [];
  let page = firstPage ?? (await fetch(null));
  while (page) {
    items.push(...page.nodes);
    page = page.pageInfo.hasNextPage ? await fetch(page.pageInfo.endCursor) : null;
  }
  return items;
}
