import { assayFormat } from "./assay/index.js";
import { csvFormat } from "./csv/index.js";
import { dbtFormat } from "./dbt/index.js";
import type { Format } from "./format.js";
import { greatExpectationsFormat } from "./great-expectations/index.js";
import { sodaFormat } from "./soda/index.js";
import { openLineageFormat } from "./openlineage/index.js";

/** A file goes to the first format that recognises it, so the looser shapes come last. */
export const FORMATS: readonly Format[] = [
  dbtFormat,
  greatExpectationsFormat,
  sodaFormat,
  openLineageFormat,
  assayFormat,
  csvFormat,
];
