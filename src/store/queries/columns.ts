/** For each column of a table: its SQL type, and how to get its value from an item. A `json` value is its text. */
export type Columns<Item> = Record<string, [type: string, valueOf: (item: Item) => unknown]>;

/** The names of the columns, and a source of rows that binds one array for each, from parameter `first` on. */
export function unnested<Item>(columns: Columns<Item>, first = 1): { names: string; rows: string } {
  const names = Object.keys(columns).join(", ");
  const arrays = Object.values(columns).map(([type], index) =>
    type === "json"
      ? `unnest(string_to_array($${first + index}, chr(10), ''))::json`
      : `unnest($${first + index}::${type}[])`,
  );
  return { names, rows: `(SELECT ${arrays.join(", ")}) AS sent (${names})` };
}

export function arraysOf<Item>(columns: Columns<Item>, items: readonly Item[]): unknown[] {
  return Object.values(columns).map(([type, valueOf]) => encoded(type, items.map(valueOf)));
}

/** pg would quote and escape each item, which for these types is needless and takes longer than the statement. */
function encoded(type: string, values: unknown[]): unknown {
  if (type === "json") return values.join("\n");
  if (["integer", "bigint", "boolean"].includes(type)) return `{${JSON.stringify(values).slice(1, -1)}}`;
  return values;
}
