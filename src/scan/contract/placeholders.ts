import { CheckError } from "../source.js";
import { identifier } from "../sql.js";
import { requireColumn, type Table } from "../tables.js";
import { valueOf } from "../values.js";
import type { Subject } from "./check.js";

/** With the dot before it, and any quotes around it. Version 3.0 writes a dollar sign. */
const PLACEHOLDER = /(\.?)(["']?)\$?\{(object|table|property|column)\}\2/g;

/** An SQL rule's query, for this table and column. */
export function queryOf(written: string, table: Table, { column, path }: Subject): string {
  return written
    .replace(/;\s*$/, "")
    .replace(PLACEHOLDER, (all, dot: string, quote: string, word: string, at: number) => {
      const quoted = (name: string): string =>
        dot + (quote === "'" ? table.dialect.literal(name) : identifier(name));
      if (word === "object" || word === "table") {
        const isBare = dot || quote === "'" || written[at + all.length] === ".";
        return isBare ? quoted(table.name) : table.sql;
      }
      if (column === undefined) throw new CheckError(`{${word}} needs a rule that is under a property`);
      const found = requireColumn(table, column);
      return path === undefined ? quoted(found.name) : dot + valueOf(found, path).sql;
    });
}
