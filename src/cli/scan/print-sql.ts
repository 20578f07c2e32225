import { describeProblem } from "../../model/errors.js";
import { passesOf, statementOf } from "../../scan/passes.js";
import { measuresOf, type Plan } from "../../scan/plan.js";
import { CheckError } from "../../scan/source.js";
import type { ReportOptions } from "../receipt-report.js";
import { jsonLines, printable, type Terminal } from "../terminal.js";

/** As text, it is a script that psql can run. */
export function printSql(terminal: Terminal, plan: Plan, { json }: ReportOptions): void {
  const tables = plan.tables.map((planned) => {
    const { id, table, checks } = planned;
    const faulty = table instanceof CheckError ? [{ measure: table, locate: planned.locate }] : checks;
    return {
      asset: id,
      errors: faulty.flatMap(({ measure, locate }) =>
        measure instanceof CheckError ? { path: locate([]), message: measure.message } : [],
      ),
      skipped: checks.flatMap(({ check, locate }) =>
        check.type === "unsupported" ? { path: locate([]), message: check.reason } : [],
      ),
      statements:
        table instanceof CheckError
          ? []
          : passesOf(table, measuresOf(planned)).map((pass) => statementOf(table, pass)),
    };
  });
  const script = tables.flatMap(({ asset, errors, skipped, statements }) => [
    ...[
      asset,
      ...errors.map((error) => `error: ${describeProblem(error)}`),
      ...skipped.map((rule) => `skipped: ${describeProblem(rule)}`),
    ].map((line) => printable(`-- ${line}`)),
    ...statements
      .flatMap((statement) => `${statement};\n`.split("\n"))
      .map((line) => line.replace(/[^\t]+/g, printable)),
  ]);
  const lines = json ? jsonLines({ dryRun: true, tables }) : [...script, "-- Dry run: nothing was stored."];
  for (const line of lines) terminal.out(line);
}
