import { remember } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import type { ResultInput } from "../../model/input/run.js";
import { DIMENSIONS, OUTCOMES } from "../../model/vocabulary.js";
import { noRemarks, type ImportOptions } from "../format.js";
import { placeIn } from "../places.js";
import { qualify } from "../values.js";
import type { Field } from "./columns.js";
import { Fault } from "./convention.js";
import { completeCounts, COUNTS } from "./counts.js";
import type { NumberReader } from "./numbers.js";
import type { Header } from "./table.js";
import type { TimeReader } from "./times.js";
import { dimensionNamed, outcomeNamed } from "./words.js";

const NAMES = ["attribute", "path", "type", "groupBy", "segment"] as const;
const TOTALS = /^(?:(?:grand |sub)?totals?|sum):?$/i;
const MAX_QUOTED = 40;

/** Turns the rows of one file into results, and accounts for each row that gives none. */
export class RowReader {
  readonly results: ResultInput[] = [];
  /** The line of each result. */
  readonly lines: number[] = [];
  readonly remarks = noRemarks();
  /** The first cell that has two readings. */
  ambiguity: Problem | undefined;

  /** Names repeat from row to row, and each is kept once. */
  readonly #names = new Map<string, string>();
  readonly #warned = new Set<string>();
  #cells: string[] = [];
  #line = 0;
  #width: number | undefined;

  constructor(
    private readonly file: string,
    private readonly header: Header,
    private readonly numbers: NumberReader,
    private readonly times: TimeReader,
    private readonly options: ImportOptions,
  ) {}

  take(cells: string[], line: number): void {
    this.#cells = cells;
    this.#line = line;
    if (cells.every((cell, index) => cell === this.header.names[index]))
      this.#leaveOut("it repeats the header");
    else if (this.#isTotals()) this.#leaveOut("it is a row of totals");
    else if (this.#fitsHeader()) this.#read();
  }

  #isTotals(): boolean {
    const unnamed = this.#cell("check") === "" || TOTALS.test(this.#cell("check"));
    return unnamed && this.#cell("outcome") === "" && this.#cells.some((cell) => TOTALS.test(cell));
  }

  /** A stray or missing separator moves every later cell into the wrong column. */
  #fitsHeader(): boolean {
    const { names, columns } = this.header;
    const { length } = this.#cells;
    // Some programs end every row but the header with a separator, and people leave off a last, empty remark.
    this.#width ??= names.length + (length === names.length + 1 && this.#cells.at(-1) === "" ? 1 : 0);
    if (length === this.#width && !this.#cells[names.length]) return true;
    const mayBeLeftOff = (name: string, index: number): boolean =>
      index < length || name === "" || index === columns.message;
    if (length < this.#width && this.#width === names.length && names.every(mayBeLeftOff)) return true;
    const fix =
      length > this.#width ? "put quotes around cells that hold the separator" : "complete or remove it";
    this.#refuse(new Fault(`has ${length} of the table's ${this.#width} columns; ${fix}`));
    return false;
  }

  #read(): void {
    const faults = this.remarks.invalid.length;
    const result: ResultInput = { asset: this.#asset(), check: this.#name(this.#cell("check")) };
    if (result.asset === "") this.#refuse(new Fault("names no asset; fill it in, or add --asset"));
    else if (result.check === "") this.#refuse(new Fault("names no check"));
    else if (!this.#readOutcome(result)) return;
    else this.#readDetails(result);
    if (this.remarks.invalid.length > faults) return;

    if ((result.outcome ?? result.passed ?? result.value) == null) {
      this.#leaveOut("it has no outcome, counts or value");
      return;
    }
    this.results.push(result);
    this.lines.push(this.#line);
  }

  #readOutcome(result: ResultInput): boolean {
    const written = this.#cell("outcome");
    if (written === "") return true;
    result.outcome = outcomeNamed(written);
    if (result.outcome) return true;
    this.#leaveOut("its outcome is unknown");
    this.#warn("outcome", `unknown outcome ${this.#quote("outcome")}; use one of ${OUTCOMES.join(", ")}`);
    return false;
  }

  #readDetails(result: ResultInput): void {
    for (const field of NAMES) if (this.#cell(field)) result[field] = this.#name(this.#cell(field));
    if (this.#cell("message")) result.message = this.#cell("message");
    if (this.#cell("dimension")) {
      result.dimension = dimensionNamed(this.#cell("dimension"));
      if (!result.dimension) {
        this.#warn(
          "dimension",
          `${this.#quote("dimension")} is ignored; use one of ${DIMENSIONS.join(", ")}`,
        );
      }
    }
    const time = this.#time();
    if (time) result.at = this.#accept(this.#cell("at") ? "at" : "time", this.times.read(time));

    const value = this.numbers.value(this.#cell("value"));
    // A value changes no score, so a word in its place does not cost the row.
    if (value instanceof Fault && !value.ambiguous) this.#leaveOut("its value is not a number", "value");
    else if (value !== undefined) result.value = this.#accept("value", value);
    this.#readCounts(result);
  }

  #readCounts(result: ResultInput): void {
    const faults = this.remarks.invalid.length;
    for (const field of COUNTS) {
      const text = this.#cell(field);
      const count = text === "" ? undefined : this.numbers.count(text);
      const verdict = count instanceof Fault && field === "passed" ? outcomeNamed(text) : undefined;
      if (verdict) result.outcome ??= verdict;
      else if (count !== undefined) result[field] = this.#accept(field, count);
    }
    const total = this.#accept("total", this.numbers.count(this.#cell("total")));
    if (this.remarks.invalid.length > faults) return;
    const uncounted = completeCounts(result, total);
    if (uncounted instanceof Fault) this.#refuse(uncounted);
    else if (uncounted > 0)
      this.#warn("total", "is more than the counts add up to; only counted rows are scored");
  }

  #asset(): string {
    const { asset = "", prefix } = this.options;
    let name = this.#cell("asset");
    const [database, schema] = [this.#cell("database"), this.#cell("schema")];
    if (name && schema && !name.includes(".")) name = `${schema}.${name}`;
    return this.#name(qualify(name ? qualify(name, database) : asset, prefix));
  }

  /** A date and its time of day may have a column each. */
  #time(): string {
    const [at, time] = [this.#cell("at"), this.#cell("time")];
    return at && !at.includes(":") && /^\d\d?:/.test(time) ? `${at} ${time}` : at || time;
  }

  #cell(field: Field): string {
    const index = this.header.columns[field];
    return index === undefined ? "" : (this.#cells[index] ?? "").trim();
  }

  #name(text: string): string {
    return remember(this.#names, text, () => text.normalize());
  }

  #accept<Value>(field: Field, value: Value | Fault): Value | undefined {
    if (!(value instanceof Fault)) return value;
    const problem = { path: this.#place(field), message: `${this.#quote(field)} ${value.message}` };
    if (value.ambiguous) this.ambiguity ??= problem;
    this.remarks.invalid.push(problem);
    return undefined;
  }

  #refuse({ message }: Fault): void {
    this.remarks.invalid.push({ path: this.#place(), message });
  }

  #leaveOut(message: string, field?: Field): void {
    this.remarks.leftOut.push({ path: this.#place(field), message });
  }

  #warn(field: Field, message: string): void {
    if (!this.#warned.has(message)) this.remarks.warnings.push({ path: this.#place(field), message });
    this.#warned.add(message);
  }

  #quote(field: Field): string {
    const text = this.#cell(field);
    return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
  }

  #place(field?: Field): string {
    return placeOfCell(this.file, this.header, this.#line, field);
  }
}

/** Names the column as the file does. */
export function placeOfCell(file: string, { names, columns }: Header, line?: number, field?: Field): string {
  const name = field && (names[columns[field] ?? -1] ?? field);
  return placeIn(file, [], line) + (name ? `: ${name}` : "");
}
