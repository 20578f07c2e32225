import type { CheckMeasure, MeasuredResult } from "./measure.js";
import type { Answers } from "./passes.js";
import { CheckError } from "./source.js";
import type { Table } from "./tables.js";

const SEGMENT = "(unreadable)";

/** Nothing is known of a row that cannot be read, not even that `where` leaves it out, so it counts against every check. */
export function withUnreadable(
  table: Table | CheckError,
  { failing, groupBy }: CheckMeasure,
  answers: Answers<MeasuredResult>,
): Answers<MeasuredResult> {
  const rows = table instanceof CheckError ? 0 : table.unreadable;
  if (!rows || answers instanceof CheckError) return answers;
  if (failing && groupBy)
    return [...answers, { segment: SEGMENT, answer: { passed: 0, failed: 0, miscast: rows } }];
  const note = `rows left out as unreadable: ${rows}`;
  return answers.map(({ segment, answer }) => ({
    segment,
    answer: failing
      ? {
          ...answer,
          miscast: (answer.miscast ?? 0) + rows,
          outcome: answer.outcome === "PASS" ? undefined : answer.outcome,
        }
      : { ...answer, message: answer.message ? `${answer.message}; ${note}` : note },
  }));
}
