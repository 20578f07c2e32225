import { clipped } from "../import/messages.js";
import type { Problem } from "../model/errors.js";
import type { ProfileInput, ResultInput } from "../model/input/run.js";
import { definitionOfCheck } from "./checks-schema.js";
import { exceptionsOf } from "./exceptions.js";
import { failingRowsQueryOf } from "./failing-rows.js";
import type { MeasuredResult } from "./measure.js";
import { type AnswerOf, type Answers, measureAll } from "./passes.js";
import { measuresOf, type PlannedCheck, type PlannedTable } from "./plan.js";
import { profileTable } from "./profile-table.js";
import { attempt, CheckError, type Source } from "./source.js";
import { withUnreadable } from "./unreadable.js";

export interface ScannedCheck extends PlannedCheck {
  /** One, or one for each segment. None for a check that is not to run. */
  results: ResultInput[];
}

export interface ScannedTable extends Omit<PlannedTable, "checks" | "profiles"> {
  checks: ScannedCheck[];
  profiles: ProfileInput[];
  warnings: Problem[];
}

export function scanTable(source: Source, plan: PlannedTable, keepExceptions = false): Promise<ScannedTable> {
  const { id, table } = plan;
  return source.snapshot(async () => {
    const answerOf: AnswerOf =
      table instanceof CheckError ? () => table : await measureAll(source, table, measuresOf(plan));
    // A fault of the table would otherwise be told once for each column.
    const warnings = new Set(table instanceof CheckError ? [table.message] : table.warnings);

    const checks: ScannedCheck[] = [];
    for (const planned of plan.checks) {
      const { measure } = planned;
      const runs = measure && !(measure instanceof CheckError);
      const answers = runs ? withUnreadable(table, measure, answerOf(measure)) : measure;
      const results = answers ? resultsOf(id, planned, answers) : [];
      checks.push({ ...planned, results });
      if (!runs || table instanceof CheckError) continue;
      const query = failingRowsQueryOf(source, table, measure);
      for (const result of results) result.failingRowsQuery = query;
      if (!keepExceptions || !results.some(hasFaults)) continue;
      const exceptions = await attempt(() => exceptionsOf(source, table, measure));
      if (exceptions instanceof CheckError) warnings.add(`exceptions were not kept: ${exceptions.message}`);
      else for (const result of results) result.exceptions = exceptions.get(result.segment ?? undefined);
    }

    const warn = (message: string): void => void warnings.add(message);
    const profiles = await profileTable(source, plan, { answerOf, keepValues: keepExceptions, warn });
    return {
      ...plan,
      checks,
      profiles,
      warnings: [...warnings].map((message) => ({ path: plan.locate([]), message })),
    };
  }, plan.asset);
}

/** Counts go without an outcome, which then follows from the threshold that Assay has for the check. */
function resultsOf(
  asset: string,
  { check, place, groupBy }: PlannedCheck,
  answers: Answers<MeasuredResult>,
): ResultInput[] {
  const subject = { asset, ...place, type: check.type, groupBy, definition: definitionOfCheck(check) };
  if (answers instanceof CheckError)
    return [{ ...subject, outcome: "ERROR", message: clipped(answers.message) }];
  if (answers.length === 0) return [{ ...subject, message: "there are no rows to group" }];
  return answers.map(({ segment, answer }) => ({
    ...subject,
    segment,
    ...answer,
    message: answer.message && clipped(answer.message),
  }));
}

function hasFaults({ type, failed, miscast, empty }: ResultInput): boolean {
  return Boolean(failed || miscast || (type === "custom" && empty));
}
