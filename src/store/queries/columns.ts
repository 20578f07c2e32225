/** For each column of a table: its SQL type, and how to get its value from an item. */
export type Columns<Item> = Record<string, [type: string, valueOf: (item: Item) => unknown]>;

/** The names of the columns, and a source of rows that binds one array for each, from parameter `first` on. */
export function unnested<Item>(columns: Columns<Item>, first = 1): { names: string; rows: string } {
  const names = Object.keys(columns).join(", ");
  const arrays = Object.values(columns).map(([type], index) => `$${first + index}::${type}[]`);
  return { names, rows: `unnest(${arrays.join(", ")}) AS sent (${names})` };
}

export function arraysOf<Item>(columns: Columns<Item>, items: readonly Item[]): unknown[][] {
  return Object.values(columns).map(([, valueOf]) => items.map(valueOf));
}

/** Bounds the size of a statement, and so the memory that it takes at both ends. */
export function* chunksOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
