import { z } from "zod";
import type { Problem } from "../../model/errors.js";
import { childrenOf, memberOf, readRecords } from "../documents.js";
import { noDiagnostics, type ImportOptions } from "../format.js";
import { safeMessage } from "../messages.js";
import type { ParsedDocument } from "../yaml-documents.js";

// Soda leaves a check that it did not evaluate out of its results, and only the log tells.

const logSchema = z.object({ level: z.string(), message: z.string() });

interface ScanLog {
  errored: boolean;
  errors: Problem[];
  /** How many checks the scan's summary says got no outcome. */
  notEvaluated: number;
}

export function readLog(scan: ParsedDocument, options: ImportOptions): ScanLog {
  const logs = readRecords(childrenOf(memberOf(scan, "logs")), logSchema, noDiagnostics());
  const errors = logs
    .filter(({ record }) => /^error$/i.test(record.level))
    .map(({ record, locate }) => ({ path: locate([]), message: safeMessage(record.message, options) }));
  const [notEvaluated = 0] = logs.flatMap(
    ({ record }) => /^(\d+) checks? not evaluated/i.exec(record.message)?.[1] ?? [],
  );
  return {
    errored: memberOf(scan, "hasErrors").value === true || errors.length > 0,
    errors,
    notEvaluated: Number(notEvaluated),
  };
}
