import { csvTable } from "../score/csv.js";
import { printable } from "../terminal.js";
import { COLUMNS, type Row } from "./rows.js";

export interface ExportFormat {
  header: string[];
  linesOf(rows: Row[]): string[];
}

/** A pipe hides the exit status, so output that stops early ends with a line that is neither CSV nor JSON. */
export const INCOMPLETE = '"INCOMPLETE: this export failed, and rows are missing';

const CSV_COLUMNS = Object.fromEntries(
  COLUMNS.map((name) => [name, ({ [name]: cell }: Row) => (typeof cell === "boolean" ? String(cell) : cell)]),
);

export const EXPORT_FORMATS = {
  csv: { header: csvTable([], CSV_COLUMNS), linesOf: (rows) => csvTable(rows, CSV_COLUMNS).slice(1) },
  jsonl: { header: [], linesOf: (rows) => rows.map((row) => printable(JSON.stringify(row))) },
} satisfies Record<string, ExportFormat>;
