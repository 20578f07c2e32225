import type { ResultInput } from "../../model/input/run.js";
import { OUTCOMES, type Outcome } from "../../model/vocabulary.js";
import type { ImportOptions } from "../format.js";
import { skipIfNoRows } from "../no-rows.js";
import { mappedStatus, statusAdvice } from "../statuses.js";
import { bareName, type Field } from "./columns.js";
import { Fault } from "./convention.js";
import { completeCounts, COUNTS } from "./counts.js";
import type { Cursor } from "./cursor.js";
import type { NumberReader } from "./numbers.js";
import { readRate } from "./rates.js";
import type { Survey } from "./survey.js";
import { outcomeNamed } from "./words.js";

const ADVICE = statusAdvice(OUTCOMES);
const UNKNOWN = new Fault(`is not a known status; ${ADVICE}`);
const NO_COUNT = new Fault(`gives no count, and the row has no outcome; ${ADVICE}`);
const FLAG_OR_COUNT = new Fault(
  "could be a verdict or a count of rows; add --map outcome=<column> or --map passed=<column>",
  true,
);

const DASH = /^[-–—]$/;
const ZERO = /^0(?:[.,]0+)?$/;
const ONE = /^1(?:[.,]0+)?$/;
const ABOVE_ONE = /^(?![01](?:[.,]0{1,2})?$)\d/;
const ASKS_IF_PASSED =
  /^(?:is|has|check|test)?(?:pass(?:ed)?|success(?:ful)?|succeeded|ok|valid)(?:flag|\?)?$/;
const ASKS_IF_FAILED = /^(?!.*(?:pass|success)).*(?:fail|error|breach|violat|invalid|issue)/;

/** Reads how a row's check went: its outcome, counts and rate. */
export class FindingsReader {
  readonly #yesIsFailure: boolean;
  readonly #takesDigits: boolean;
  readonly #passedMayBeFlag: boolean;

  constructor(
    private readonly row: Cursor,
    private readonly numbers: NumberReader,
    private readonly survey: Survey,
    private readonly options: ImportOptions,
  ) {
    const nameOf = (field: Field): string =>
      bareName(row.header.names[row.header.columns[field] ?? -1] ?? "");
    this.#yesIsFailure = ASKS_IF_FAILED.test(nameOf("outcome"));
    // Under a name such as "status", 0 may be an exit code.
    this.#takesDigits = this.#yesIsFailure || ASKS_IF_PASSED.test(nameOf("outcome"));
    this.#passedMayBeFlag = ASKS_IF_PASSED.test(nameOf("passed"));
  }

  readOutcome(result: ResultInput): void {
    const text = this.row.cell("outcome");
    if (text === "") return;
    const word = this.#takesDigits ? text.replace(ONE, "yes").replace(ZERO, "no") : text;
    const outcome = this.#mapped(text) ?? outcomeNamed(word, this.#yesIsFailure);
    result.outcome = this.row.accept("outcome", outcome ?? UNKNOWN);
  }

  readCounts(result: ResultInput): void {
    const { row } = this;
    for (const field of COUNTS) if (row.cell(field) !== "") this.#readCount(result, field);
    const total = row.accept("total", this.numbers.count(row.cell("total")));
    if (row.isRefused) return;
    this.#readFlag(result, total);
    this.#readDashes(result, total);
    if (
      total === 0 &&
      result.passed == null &&
      result.failed == null &&
      (result.outcome ?? "PASS") === "PASS"
    ) {
      result.failed = 0;
    }

    const hasShare = [result.passed, result.failed, total].filter((count) => count != null).length > 1;
    if (!hasShare) readRate(result, row, this.numbers, this.survey, this.options.rateScale);
    const uncounted = completeCounts(result, total);
    if (row.isRefused) return;
    if (uncounted instanceof Fault) row.refuse(uncounted.message);
    else if (uncounted > 0)
      row.warnOnce("is more than the counts add up to; only counted rows are scored", "total");
    skipIfNoRows(result);

    if (row.isRefused || (result.outcome ?? result.passed ?? result.passRate) != null) return;
    const unread = (["failed", "passed", "passRate", "failRate"] as const).find((field) => row.cell(field));
    if (!unread) return;
    result.outcome = row.accept(unread, this.#mapped(row.cell(unread)) ?? NO_COUNT);
  }

  #mapped(text: string): Outcome | undefined {
    const meaning = mappedStatus(text, this.options.statuses);
    return OUTCOMES.find((outcome) => outcome === meaning);
  }

  /** A passed or failed column may hold a verdict, such as `yes`. */
  #readCount(result: ResultInput, field: (typeof COUNTS)[number]): void {
    const text = this.row.cell(field);
    const count = this.numbers.count(text);
    if (count === undefined) return;
    const mayBeWord =
      count instanceof Fault && (field === "passed" || field === "failed") && !/\d/.test(text);
    if (!mayBeWord) {
      result[field] = this.row.accept(field, count);
      return;
    }
    const verdict = this.#mapped(text) ?? outcomeNamed(text, field === "failed");
    if (!verdict) this.row.accept(field, new Fault(`${count.message}; correct it, or ${ADVICE}`));
    else if ((result.outcome ?? "PASS") === "PASS") result.outcome = verdict;
  }

  /** A column called "passed" that holds only 1 and 0 says whether, not how many. */
  #readFlag(result: ResultInput, total: number | undefined): void {
    const { passed, failed } = result;
    if (!this.#passedMayBeFlag || passed == null || passed > 1 || result.outcome != null) return;
    const { columns } = this.row.header;
    if (columns.failed === undefined && columns.total === undefined) {
      if (this.survey("passed", ABOVE_ONE)) return;
      result.outcome = passed === 1 ? "PASS" : "FAIL";
      delete result.passed;
      return;
    }
    if (this.options.map?.passed !== undefined) return;
    const readsOtherwise =
      total === undefined
        ? passed === 0 && failed === 0 && this.survey("passed", ONE)
        : passed + (failed ?? 0) < total && (passed === 1 || failed != null);
    if (readsOtherwise && !this.survey("passed", ABOVE_ONE)) this.row.accept("passed", FLAG_OR_COUNT);
  }

  /** An accounting format writes zero as a dash. In a column that also has a 0, a dash is something else. */
  #readDashes(result: ResultInput, total: number | undefined): void {
    const isDash = (field: Field): boolean => DASH.test(this.row.cell(field));
    const isZero = (field: Field): boolean =>
      isDash(field) && !this.#mapped(this.row.cell(field)) && !this.survey(field, ZERO);
    const known = [result.passed, result.failed, total].filter((count) => count != null).length;
    if (known > 1 || (isDash("passed") && isDash("failed") && total)) return;
    if (known === 1) {
      if ((result.outcome ?? "PASS") === "PASS" && result.failed == null && isZero("failed"))
        result.failed = 0;
      else if (result.outcome == null && result.passed == null && isZero("passed")) result.passed = 0;
    } else if (result.outcome == null && isZero("failed") && (isZero("passed") || isZero("total"))) {
      result.passed = result.failed = 0;
    }
  }
}
