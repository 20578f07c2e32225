import DataLoader from "dataloader";
import type { PageWanted, StoredList } from "../store/queries/keyset.js";
import { inLoadSpan } from "../store/spans.js";
import type { Sql } from "../store/sql.js";

type Batch<Key, Value> = (sql: Sql, keys: readonly Key[]) => Promise<Value[]>;

export function loaderOf<Key, Value>(sql: Sql, batch: Batch<Key, Value>): DataLoader<Key, Value> {
  return new DataLoader((keys) => inLoadSpan(batch.name, keys.length, () => batch(sql, keys)));
}

/** One kind of stored list. However many parents a level of a query has, their pages take one statement. */
export function listLoader<Parent extends object, Item>(
  sql: Sql,
  pages: Batch<Parent & PageWanted, Item[]>,
  counts: Batch<Parent, number>,
): (parent: Parent | Promise<Parent>) => Pick<StoredList<Item>, "page" | "count"> {
  const pageLoader = loaderOf(sql, pages);
  const countLoader = loaderOf(sql, counts);
  return (parent) => ({
    page: async (wanted) => pageLoader.load({ ...(await parent), ...wanted }),
    count: async () => countLoader.load(await parent),
  });
}
