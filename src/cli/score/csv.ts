import { stringify } from "csv-stringify/sync";
import type { SubjectKind } from "../../model/vocabulary.js";
import { describeGap } from "../gaps/causes.js";
import { printable } from "../terminal.js";
import type { ReportRow } from "./details.js";
import type { PinnedOptions } from "./score-client.js";

type Cell = string | number | null | undefined;
type Columns<Row = ReportRow & PinnedOptions> = Record<string, (row: Row) => Cell>;

const COLUMNS: Columns = {
  kind: (row) => row.subjectKind,
  id: (row) => row.id,
  name: (row) => row.name,
  owner: (row) => ("effectiveOwner" in row ? row.effectiveOwner : "owner" in row ? row.owner : null),
  domains: (row) => groupsOf(row, "DOMAIN"),
  data_products: (row) => groupsOf(row, "DATA_PRODUCT"),
  score: ({ score }) => rounded(score?.value),
  band: ({ score }) => score?.band,
  status: ({ score }) => score?.status,
  largest_loss: ({ score }) => score?.losses.nodes[0]?.label,
  largest_loss_points: ({ score }) => rounded(score?.losses.nodes[0]?.points),
  checks: ({ score }) => score?.evidence.checks,
  failing_checks: ({ score }) => score?.evidence.failingChecks,
  failing_uncounted: ({ score }) => score?.evidence.failingUncounted,
  errored_checks: ({ score }) => score?.evidence.erroredChecks,
  skipped_checks: ({ score }) => score?.evidence.skippedChecks,
  attributes: ({ score }) => score?.evidence.attributes,
  checked_attributes: ({ score }) => score?.evidence.checkedAttributes,
  newest_result_at: ({ score }) => score?.evidence.newestResultAt,
  model: (row) => row.model,
  as_of: (row) => row.asOf,
};

const CHANGE_COLUMNS: Columns = {
  score_before: ({ scoreChange }) => rounded(scoreChange?.from.value),
  change: ({ scoreChange }) => rounded(scoreChange?.delta),
  largest_cause: ({ scoreChange }) => scoreChange?.causes.nodes[0]?.label,
};

/** These follow the change's columns, so that no released column moves. */
const CONFIDENCE_COLUMNS: Columns = {
  confidence: ({ score }) => rounded(score?.confidence?.value),
  unverified: ({ score }) => score?.confidence?.low.toString(),
  largest_gap: ({ score, asOf }) => {
    const gap = score?.confidence?.largest.nodes[0];
    return gap && describeGap(gap, asOf);
  },
  muted_failing_checks: (row) => row.mutedFailures,
  target: ({ score }) => score?.target?.value,
  target_met: ({ score }) => score?.target?.met.toString(),
};

export function csvLines(rows: ReportRow[], pinned: PinnedOptions, withChange: boolean): string[] {
  const columns = { ...COLUMNS, ...(withChange && CHANGE_COLUMNS), ...CONFIDENCE_COLUMNS };
  return csvTable(
    rows.map((row) => ({ ...row, ...pinned })),
    columns,
  );
}

export function csvTable<Row>(rows: Row[], columns: Columns<Row>): string[] {
  const records = rows.map((row) =>
    Object.values(columns)
      .map((cellOf) => cellOf(row))
      .map((cell) => (typeof cell === "string" ? printable(cell) : cell)),
  );
  // Some spreadsheets split at semicolons, which would start a new cell that nothing has escaped.
  const options = { escape_formulas: true, quoted_match: ";", eof: false };
  return stringify([Object.keys(columns), ...records], options).split("\n");
}

function groupsOf(row: ReportRow, kind: SubjectKind): string {
  const groups = "groups" in row ? row.groups : [];
  return groups.flatMap(({ subjectKind, id }) => (subjectKind === kind ? id : [])).join(", ");
}

export function rounded(value: number | null | undefined): number | null {
  return value == null ? null : Number(value.toFixed(2));
}
