import { remember } from "../../model/collections.js";
import type { ResultInput } from "../../model/input/run.js";
import { DIMENSIONS, OUTCOMES } from "../../model/vocabulary.js";
import type { ImportOptions } from "../format.js";
import { qualify } from "../values.js";
import { Fault } from "./convention.js";
import { completeCounts, COUNTS } from "./counts.js";
import type { Cursor } from "./cursor.js";
import type { NumberReader } from "./numbers.js";
import type { TimeReader } from "./times.js";
import { dimensionNamed, outcomeNamed } from "./words.js";

const NAMES = ["attribute", "path", "type", "groupBy", "segment"] as const;
const TOTALS = /^(?:(?:grand |sub)?totals?|sum):?$/i;

/** Turns the rows of one file into results, and accounts for each row that gives none. */
export class RowReader {
  readonly results: ResultInput[] = [];
  /** The line of each result. */
  readonly lines: number[] = [];
  /** Names repeat from row to row, and each is kept once. */
  readonly #names = new Map<string, string>();
  #width: number | undefined;

  constructor(
    readonly row: Cursor,
    private readonly numbers: NumberReader,
    private readonly times: TimeReader,
    private readonly options: ImportOptions,
  ) {}

  take(cells: string[], line: number): void {
    this.row.cells = cells;
    this.row.line = line;
    if (cells.every((cell, index) => cell === this.row.header.names[index]))
      this.row.leaveOut("it repeats the header");
    else if (this.#isTotals()) this.row.leaveOut("it is a row of totals");
    else if (this.#fitsHeader()) this.#read();
  }

  #isTotals(): boolean {
    const unnamed = this.row.cell("check") === "" || TOTALS.test(this.row.cell("check"));
    return unnamed && this.row.cell("outcome") === "" && this.row.cells.some((cell) => TOTALS.test(cell));
  }

  /** A stray or missing separator moves every later cell into the wrong column. */
  #fitsHeader(): boolean {
    const { names, columns } = this.row.header;
    const { length } = this.row.cells;
    // Some programs end every row but the header with a separator, and people leave off a last, empty cell.
    this.#width ??= names.length + (length === names.length + 1 && this.row.cells.at(-1) === "" ? 1 : 0);
    if (length === this.#width && !this.row.cells[names.length]) return true;
    const mayBeLeftOff = (name: string, index: number): boolean =>
      index < length || name === "" || index === columns.message;
    if (length < this.#width && this.#width === names.length && names.every(mayBeLeftOff)) return true;
    const fix =
      length > this.#width ? "put quotes around cells that hold the separator" : "complete or remove it";
    this.row.refuse(`has ${length} of the table's ${this.#width} columns; ${fix}`);
    return false;
  }

  #read(): void {
    const result: ResultInput = { asset: this.#asset(), check: this.#name(this.row.cell("check")) };
    if (result.check === "")
      this.row.refuse("names no check; fill it in or, if it holds units or notes, remove the row");
    else if (result.asset === "") this.row.refuse("names no asset; fill it in, or add --asset");
    else if (!this.#readOutcome(result)) return;
    else this.#readDetails(result);
    if (this.row.isRefused) return;

    if ((result.outcome ?? result.passed ?? result.value) == null) {
      this.row.leaveOut("it has no outcome, counts or value");
      return;
    }
    this.results.push(result);
    this.lines.push(this.row.line);
  }

  #readOutcome(result: ResultInput): boolean {
    const written = this.row.cell("outcome");
    if (written === "") return true;
    result.outcome = outcomeNamed(written);
    if (result.outcome) return true;
    this.row.leaveOut("its outcome is unknown");
    this.row.warnOnce(
      `unknown outcome ${this.row.quote("outcome")}; use one of ${OUTCOMES.join(", ")}`,
      "outcome",
    );
    return false;
  }

  #readDetails(result: ResultInput): void {
    for (const field of NAMES) if (this.row.cell(field)) result[field] = this.#name(this.row.cell(field));
    if (this.row.cell("message")) result.message = this.row.cell("message");
    if (this.row.cell("dimension")) {
      result.dimension = dimensionNamed(this.row.cell("dimension"));
      if (!result.dimension) {
        this.row.warnOnce(
          `${this.row.quote("dimension")} is ignored; use one of ${DIMENSIONS.join(", ")}`,
          "dimension",
        );
      }
    }
    const time = this.#time();
    if (time) result.at = this.row.accept(this.row.cell("at") ? "at" : "time", this.times.read(time));

    const value = this.numbers.value(this.row.cell("value"));
    // `value` affects no score, so text in its place does not make the row invalid.
    if (value instanceof Fault && !value.ambiguous) this.row.leaveOut("its value is not a number", "value");
    else if (value !== undefined) result.value = this.row.accept("value", value);
    this.#readCounts(result);
  }

  #readCounts(result: ResultInput): void {
    for (const field of COUNTS) {
      const text = this.row.cell(field);
      const count = text === "" ? undefined : this.numbers.count(text);
      const verdict = count instanceof Fault && field === "passed" ? outcomeNamed(text) : undefined;
      if (verdict) result.outcome ??= verdict;
      else if (count !== undefined) result[field] = this.row.accept(field, count);
    }
    const total = this.row.accept("total", this.numbers.count(this.row.cell("total")));
    if (this.row.isRefused) return;
    const uncounted = completeCounts(result, total);
    if (uncounted instanceof Fault) this.row.refuse(uncounted.message);
    else if (uncounted > 0)
      this.row.warnOnce("is more than the counts add up to; only counted rows are scored", "total");
  }

  #asset(): string {
    const { asset = "", prefix } = this.options;
    let name = this.row.cell("asset");
    const [database, schema] = [this.row.cell("database"), this.row.cell("schema")];
    if (name && schema && !name.includes(".")) name = `${schema}.${name}`;
    return this.#name(qualify(name ? qualify(name, database) : asset, prefix));
  }

  /** A date and its time of day may have a column each. */
  #time(): string {
    const [at, time] = [this.row.cell("at"), this.row.cell("time")];
    return at && !at.includes(":") && /^\d\d?:/.test(time) ? `${at} ${time}` : at || time;
  }

  #name(text: string): string {
    return remember(this.#names, text, () => text.normalize().replaceAll("\u00A0", " "));
  }
}
