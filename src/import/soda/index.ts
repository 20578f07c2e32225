import { InputError } from "../../model/errors.js";
import { itemsOf } from "../documents.js";
import { batchesOf, type Report } from "../tool-results.js";
import type { Format } from "../format.js";
import { isRecord } from "../values.js";
import type { ParsedDocument } from "../yaml-documents.js";
import { readScan } from "./report.js";

const DESCRIPTION = "Soda Core 3's scan results";
const NOT_SODA_4 = "not Soda 4, which writes no result file";
const SCAN_FIELDS = ["definitionName", "defaultDataSource", "scanStartTimestamp", "hasFailures"];

export const sodaFormat: Format<Report[]> = {
  name: "soda",
  description: `${DESCRIPTION} (${NOT_SODA_4})`,
  extensions: [".json", ".jsonl"],

  recognises: (file) => file.pythonDocuments.flatMap(itemsOf).some(isScan),

  read(file, options) {
    const scans = file.pythonDocuments.flatMap(itemsOf);
    const stranger = scans.find((scan) => !isScan(scan));
    if (stranger || scans.length === 0) {
      throw InputError.at(
        stranger?.locate([]) ?? file.name,
        `holds no scan; expected ${DESCRIPTION}, as soda scan -srf writes them (${NOT_SODA_4})`,
      );
    }
    return scans.map((scan) => readScan(scan, file, options));
  },

  toBatches: (contents) => batchesOf(contents.flat()),
};

function isScan({ value }: ParsedDocument): boolean {
  return isRecord(value) && Array.isArray(value.checks) && SCAN_FIELDS.some((field) => field in value);
}
