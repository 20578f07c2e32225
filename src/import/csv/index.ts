import { CSV_RUN_PREFIX } from "../../model/column-cells.js";
import { InputError } from "../../model/errors.js";
import type { ResultInput, RunInput } from "../../model/input/run.js";
import { formatInstant } from "../../model/time.js";
import type { Batch, Format, ImportOptions } from "../format.js";
import type { InputFile } from "../input-file.js";
import type { Locate } from "../places.js";
import { settleRepeats } from "../repeated-results.js";
import { digest } from "../values.js";
import type { Field } from "./columns.js";
import { Cursor, placeOfCell } from "./cursor.js";
import { checkHeader, SCAN_ADVICE } from "./header.js";
import { NumberReader } from "./numbers.js";
import { RowReader } from "./rows.js";
import { surveyOf } from "./survey.js";
import { findHeader, forEachRow, type Header } from "./table.js";
import { TimeReader } from "./times.js";

const MAX_ROWS = 2_000_000;
const RESULTS_PER_DIGEST = 1000;

/** A table with one result in each row. A file is one run. */
export const csvFormat: Format<Batch> = {
  name: "csv",
  description: "CSV with one result in each row",
  extensions: [".csv", ".tsv"],

  recognises(file, { map }) {
    // A folder can hold tables of data too. A table named on its own is told which column it lacks.
    if (file.isTable && !file.origin.inFolder) return true;
    if (!file.isTable && /\.(?:json|jsonl|ndjson|ya?ml)$/i.test(file.name)) return false;
    const { check, ...others } = findHeader(file, map)?.columns ?? {};
    return check !== undefined && Object.values(others).some((column) => column !== check);
  },

  read(file, options) {
    const header = findHeader(file, options.map);
    if (!header) {
      throw InputError.at(
        file.name,
        `has no header with commas, semicolons, tabs or bars between its names. ${SCAN_ADVICE}`,
      );
    }
    const unused = checkHeader(file.name, header, options);
    const { results, lines, row, flags } = readRows(file, header, options);
    return {
      ...row.diagnostics,
      warnings: unused.concat(row.diagnostics.warnings),
      file: file.name,
      run: results.length > 0 ? { ...runOf(results, file, options), ...flags } : undefined,
      locate: locator(file.name, header, lines),
    };
  },

  toBatches: (batches) =>
    settleRepeats(
      batches,
      "remove one, or tell them apart with --map batch=<column> or --map origin=<column>",
    ),
};

function readRows(file: InputFile, header: Header, options: ImportOptions): RowReader {
  const numbers = new NumberReader(options.decimalMark, header.delimiter);
  const times = new TimeReader(options.dateOrder, options.timeZone);
  const survey = surveyOf(file, header);
  const readAll = (): RowReader => {
    const reader = new RowReader(new Cursor(file.name, header), numbers, times, survey, options);
    let rows = 0;
    times.forget();
    forEachRow(file, header, (cells, line) => {
      if (++rows > MAX_ROWS) {
        throw InputError.at(file.name, `has more than ${MAX_ROWS.toLocaleString("en")} rows; split it`);
      }
      reader.take(cells, line);
    });
    if (rows === 0) throw InputError.at(file.name, "has a header but no rows");
    return reader;
  };
  // A later row can settle what an earlier date or number means, and then the file is read once more.
  const readIfSettled = (): RowReader | undefined => {
    const reader = readAll();
    return numbers.revised || times.revised ? undefined : reader;
  };
  const reader = readIfSettled() ?? readAll();
  if (reader.row.ambiguity) throw new InputError([reader.row.ambiguity]);
  return reader;
}

/** The id comes from the results and not the bytes, so a file saved another way is the same run. */
function runOf(results: ResultInput[], file: InputFile, options: ImportOptions): RunInput {
  const source = options.source ?? "csv";
  const at = formatInstant(options.at ?? file.origin.modifiedAt ?? options.now);
  let id = digest(results.every((result) => result.at) ? source : source + at);
  for (let start = 0; start < results.length; start += RESULTS_PER_DIGEST) {
    id = digest(id + JSON.stringify(results.slice(start, start + RESULTS_PER_DIGEST)));
  }
  return { id: CSV_RUN_PREFIX + id, source, at, results };
}

/** Stands apart from `read`, so that the batch does not keep the file's bytes alive. */
function locator(file: string, header: Header, lines: readonly number[]): Locate {
  return ([, index, field]) =>
    typeof index === "number" ? placeOfCell(file, header, lines[index], field as Field | undefined) : file;
}
