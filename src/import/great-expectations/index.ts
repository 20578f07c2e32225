import { InputError } from "../../model/errors.js";
import { batchesOf, type Report } from "../tool-results.js";
import type { Format } from "../format.js";
import { readSuite } from "./report.js";
import { isSuiteResult, validationsIn } from "./suites.js";

const DESCRIPTION = "Great Expectations' validation and checkpoint results";

export const greatExpectationsFormat: Format<Report[]> = {
  name: "great-expectations",
  description: DESCRIPTION,
  extensions: [".json", ".jsonl"],

  recognises: (file) => file.pythonDocuments.flatMap(validationsIn).some(isSuiteResult),

  read(file, options) {
    const suites = file.pythonDocuments.flatMap(validationsIn);
    const stranger = suites.find((suite) => !isSuiteResult(suite));
    if (stranger || suites.length === 0) {
      throw InputError.at(
        stranger?.locate([]) ?? file.name,
        `holds no suite's results; expected ${DESCRIPTION}`,
      );
    }
    return suites.map((suite) => readSuite(suite, file, options));
  },

  toBatches: (contents) => batchesOf(contents.flat()),
};
