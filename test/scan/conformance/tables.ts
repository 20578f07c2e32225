/** Types are named as the SQL standard has them. Every value is text or null, so that no digit is lost. */
export interface TestTable {
  name: string;
  columns: Record<string, "bigint" | "decimal(12,3)" | "double" | "boolean" | "timestamp" | "varchar">;
  rows: Record<string, string | null>[];
}

const ROWS = 60;

/** Each column repeats its values down the table. */
const COLUMNS = {
  id: ["bigint", Array.from({ length: ROWS }, (_, index) => String(index === 59 ? 1 : index + 1))],
  customer_id: ["bigint", ["1", "2", "9", null, "9007199254740993", "9007199254740992", "1"]],
  amount: ["decimal(12,3)", ["10.500", "-1.000", "1.234", null, "100.000", "0.000", "99999.990"]],
  ratio: ["double", ["0.1", "0.25", null, "1e-7", "3", "1e21"]],
  paid: ["boolean", ["true", "false", null]],
  updated_at: ["timestamp", ["2024-02-29 10:00:00", "2025-06-01 00:00:00", null, "2020-01-01 23:59:59"]],
  status: ["varchar", ["open", "shipped", "lost"]],
  Country: ["varchar", ["DE", "DE", "FR", null, "it's"]],
  'Unit "Price"': [
    "varchar",
    ["1", " 2 ", "1.5", "1.50", "1e3", "-.5", "abc", "", null, "NaN", "1,5", "12.345", "0x1F"],
  ],
  huge: [
    "varchar",
    [
      "9007199254740993",
      "9007199254740992",
      "9223372036854775807",
      "9223372036854775808",
      "-9223372036854775808",
      "1" + "0".repeat(45),
      "32768",
      "+1",
      "1_000",
    ],
  ],
  email: [
    "varchar",
    ["a@x.io", "b@x.io", "n/a", " \t", "", null, "é😀@x.io", "A@x.io", "a\\b@x.io", "two\nlines", "a@x.io "],
  ],
  day: [
    "varchar",
    [
      "2024-02-29",
      "2026-02-30",
      "2025-02-29",
      "2025-01-01",
      "2025-01-01T00:30+01:00",
      "2025-01-01 10:00:00 UTC",
      "01/02/2025",
      "0000-01-01",
      "soon",
      "",
      null,
    ],
  ],
  flag: ["varchar", ["yes", "FALSE", "0", "maybe", "2", null]],
  token: [
    "varchar",
    ["a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "A0EEBC999C0B4EF8BB6D6BB9BD380A11", "a0eebc99", null],
  ],
  payload: [
    "varchar",
    [
      '{"a": {"zip": "12345"}, "n": [7]}',
      '{"a": {"zip": 123}, "n": [1]}',
      '{"a": {"zip": null}}',
      '{"n": ["x"]}',
      '{"n": 1',
      "[1,]",
      "NaN",
      "{} x",
      "[]",
      " ",
      null,
    ],
  ],
  nothing: ["varchar", [null]],
} as const;

export const AWKWARD: TestTable = {
  name: "awkward",
  columns: Object.fromEntries(Object.entries(COLUMNS).map(([name, [type]]) => [name, type])),
  rows: Array.from({ length: ROWS }, (_, index) =>
    Object.fromEntries(
      Object.entries(COLUMNS).map(([name, [, values]]) => [name, values[index % values.length]]),
    ),
  ),
};

export const CUSTOMERS: TestTable = {
  name: "customers",
  columns: { id: "bigint" },
  rows: [{ id: "1" }, { id: "2" }, { id: "2" }, { id: "9007199254740992" }, { id: null }],
};

/** Statements that make both tables in a schema that exists. `types` renames those that an engine spells otherwise. */
export function createTables(schema: string, types: Record<string, string> = {}): string[] {
  return [AWKWARD, CUSTOMERS].map(({ name, columns, rows }) => {
    const typed = (row) =>
      Object.entries(columns).map(([column, type]) => {
        const text = row[column] === null ? "NULL" : `'${row[column].replaceAll("'", "''")}'`;
        return `CAST(${text} AS ${types[type] ?? type})`;
      });
    const names = Object.keys(columns).map((column) => `"${column.replaceAll('"', '""')}"`);
    const values = rows.map((row) => `(${typed(row).join(", ")})`).join(",\n");
    return `CREATE TABLE ${schema}.${name} AS SELECT * FROM (VALUES ${values}) AS given (${names.join(", ")})`;
  });
}
