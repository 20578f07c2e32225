import { stringify } from "csv-stringify/sync";
import type { SubjectKind } from "../../model/vocabulary.js";
import type { ReportRowFragment } from "../generated/operations.js";
import { printable } from "../terminal.js";
import type { PinnedOptions } from "./score-client.js";

type Cell = string | number | null | undefined;
type Columns = Record<string, (row: ReportRowFragment & PinnedOptions) => Cell>;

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

export function csvLines(rows: ReportRowFragment[], pinned: PinnedOptions, withChange: boolean): string[] {
  const columns = { ...COLUMNS, ...(withChange && CHANGE_COLUMNS) };
  const records = rows.map((row) =>
    Object.values(columns)
      .map((cellOf) => cellOf({ ...row, ...pinned }))
      .map((cell) => (typeof cell === "string" ? printable(cell) : cell)),
  );
  // Some spreadsheets split at semicolons, which would start a new cell that nothing has escaped.
  const options = { escape_formulas: true, quoted_match: ";", eof: false };
  return stringify([Object.keys(columns), ...records], options).split("\n");
}

function groupsOf(row: ReportRowFragment, kind: SubjectKind): string {
  const groups = "groups" in row ? row.groups : [];
  return groups.flatMap(({ subjectKind, id }) => (subjectKind === kind ? id : [])).join(", ");
}

function rounded(value: number | null | undefined): number | null {
  return value == null ? null : Number(value.toFixed(2));
}
