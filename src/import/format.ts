import type { Problem } from "../model/errors.js";
import type { RunInput } from "../model/input/run.js";
import type { Instant } from "../model/time.js";
import type { ColumnMap } from "./csv/columns.js";
import type { DecimalMark } from "./csv/numbers.js";
import type { RateScale } from "./csv/rates.js";
import type { DateOrder } from "./csv/times.js";
import type { InputFile } from "./input-file.js";
import type { Locate } from "./places.js";
import type { PrefixMap } from "./prefix-map.js";
import type { StatusMap } from "./statuses.js";

export interface ImportOptions {
  now: Instant;
  /** The zone of times written without an offset. */
  timeZone: string;
  format?: string;
  source?: string;
  asset?: string;
  prefix?: string;
  prefixMap?: PrefixMap;
  /** The files hold only some of their suites' checks. */
  partial?: boolean;
  at?: Instant;
  skipInvalid?: boolean;
  exceptions?: boolean;
  pipeline?: string;
  rowCounts?: boolean;
  excludePackages?: string[];
  map?: ColumnMap;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  rateScale?: RateScale;
  statuses?: StatusMap;
}

/** Records that were left out, invalid or warned about, each with its place in the file. */
export interface Diagnostics {
  /** Valid records that Assay does not store. */
  leftOut: Problem[];
  /** Bad records. They refuse the import unless `skipInvalid` is set. */
  invalid: Problem[];
  warnings: Problem[];
}

/** One write, with the diagnostics of the records that it was made from. */
export interface Batch extends Diagnostics {
  file: string;
  /** Absent when the file holds nothing to store. */
  run?: RunInput;
  /** Turns a path in `run` into a place in the file. */
  locate: Locate;
}

/** An importer. Its functions are pure, and throw InputError for a file that they cannot use at all. */
export interface Format<Content = unknown> {
  /** The value of `--format`. */
  name: string;
  /** Completes the sentence "Assay reads …". */
  description: string;
  /** The files to look at in a folder. */
  extensions: readonly string[];
  /** Applies `prefixMap` itself, to join what then has one id. Other formats' runs are mapped for them. */
  mapsPrefixes?: boolean;
  recognises(file: InputFile, options: ImportOptions): boolean;
  /** Keeps what `toBatches` needs, so that the rest of the file can be freed before the next is read. */
  read(file: InputFile, options: ImportOptions): Content;
  /** Sees all of the format's files at once, since several may make one run. */
  toBatches(contents: Content[], options: ImportOptions): Batch[];
}

export function noDiagnostics(): Diagnostics {
  return { leftOut: [], invalid: [], warnings: [] };
}
