/** For each column of a table: its SQL type, and how to get its value from an item. */
export type Columns<Item> = Record<string, [type: string, valueOf: (item: Item) => unknown]>;

/** The names of the columns, and a source of rows that binds one array for each, from parameter `first` on. */
export function unnested<Item>(columns: Columns<Item>, first = 1): { names: string; rows: string } {
  const names = Object.keys(columns).join(", ");
  const arrays = Object.values(columns).map(([type], index) => `$${first + index}::${type}[]`);
  return {
    names,
    rows: `(SELECT ${arrays.map((array) => `unnest(${array})`).join(", ")}) AS sent (${names})`,
  };
}

/** In JSON, a list of these is already an array literal but for its brackets. pg would quote and escape each item. */
const UNQUOTED = new Set(["integer", "bigint", "boolean"]);

export function arraysOf<Item>(columns: Columns<Item>, items: readonly Item[]): unknown[] {
  return Object.values(columns).map(([type, valueOf]) =>
    UNQUOTED.has(type)
      ? JSON.stringify(items.map(valueOf)).replace("[", "{").replace("]", "}")
      : items.map(valueOf),
  );
}

/** Bounds the size of a statement, and so the memory that it takes at both ends. */
export function* chunksOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
