/** Starts the id of every run that was read from a CSV file. */
export const CSV_RUN_PREFIX = "csv:";

const NO_COLUMN =
  /^(?:[-–—*]|n\/a|[([<](?:all|none|table|multiple)[)\]>]|all (?:columns|fields)|table[ -]level)$/i;
const BRACKETED = /^[([{](.*)[)\]}]$/s;
const SEPARATOR = /[,;|+\n]/;
/** These also occur within one name, as in `Profit & Loss`. */
const WEAK_SEPARATOR = /[,;|+\n&/]| and /i;
const NAME = /^["'`[]?([\p{L}_][\p{L}\p{M}\p{N}_$. -]*)["'`\]]?$/u;

/** The columns that a cell names: none, one, or the several of a key. */
export function columnsNamed(text: string): string[] {
  if (text === "" || NO_COLUMN.test(text)) return [];
  const parts = (BRACKETED.exec(text)?.[1] ?? text).split(text.includes("_") ? WEAK_SEPARATOR : SEPARATOR);
  const written = parts.map((part) => part.trim()).filter((part) => part !== "");
  const names = written.flatMap((part) => NAME.exec(part)?.[1] ?? []);
  // A long name may be wrapped over lines.
  if (/\w\r?\n/.test(text) && names.some((name) => name.includes(" "))) return [text];
  return names.length > 1 && names.length === written.length ? names : [text];
}

/** A check on no column or on several is on the asset. Its key names the columns, as the asset may have other such checks. */
export function keyOnAsset(check: string, columns: string[]): string {
  return columns.length === 0 ? check : `${check}(${columns.toSorted().join(", ")})`;
}
