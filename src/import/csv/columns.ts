import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";

/** What people call each field, besides its own name. Where a header has several, the earliest here wins. */
const USUAL_NAMES = {
  database: "database_name catalog table_catalog",
  schema: "schema_name table_schema",
  asset: "asset_id asset_name table table_name dataset dataset_name model model_name entity",
  attribute: "attribute_name column column_name field field_name col",
  path: "json_path",
  check: `check_name rule rule_name test test_name expectation expectation_type assertion validation
    check_id rule_id test_id`,
  type: "check_type rule_type test_type",
  dimension: "quality_dimension dq_dimension",
  groupBy: "",
  segment: "",
  at: `timestamp datetime checked_at executed_at run_at run_timestamp check_timestamp evaluated_at
    run_date check_date test_date execution_date date created_at`,
  time: "check_time",
  outcome: `status check_status test_status result check_result test_result pass_fail success verdict
    passed? pass? is_passed is_success failed? is_failed has_failed`,
  passed: `pass_count passed_count passed_rows rows_passed passed_records records_passed passes
    success_count valid_count valid_rows valid_records`,
  failed: `fail_count failed_count failed_rows rows_failed failed_records records_failed failures
    failure_count failures_found failing_rows invalid_count invalid_rows invalid_records violations
    violation_count unexpected_count error_count`,
  total: `total_rows total_records total_count rows_checked records_checked rows_tested records_tested
    rows_evaluated checked row_count record_count element_count rows records denominator`,
  miscast: "",
  empty: "",
  ignored: "",
  unevaluable: "",
  passRate: `pass_% passed_% %_passed %_pass pass_rate_% pass_rate_(%) passed_(%) pass_pct passed_pct pct_passed
    pass_percent pass_percentage percent_passed passing_rate success_rate success_% success_percent %_valid valid_%`,
  failRate: `failure_rate fail_% failed_% %_failed failure_% fail_rate_% failure_rate_% fail_rate_(%) failure_rate_(%)
    failed_(%) fail_pct failed_pct pct_failed fail_percent percent_failed error_rate unexpected_percent`,
  value: "observed_value metric_value measured_value actual_value",
  message: "details detail note notes comment comments description",
};

/** These say which checks there are and what they test. A column can have such a name by chance, so only `--map` reads them. */
const MAPPED_ONLY = [
  "fingerprint",
  "origin",
  "suite",
  "batch",
  "partial",
  "errored",
  "definition",
  "failingRowsQuery",
] as const;

export type Field = keyof typeof USUAL_NAMES | (typeof MAPPED_ONLY)[number];

/** The position of each field's column. */
export type Columns = Partial<Record<Field, number>>;

/** The column's name for each field that the user has mapped. An empty name leaves the field unread. */
export type ColumnMap = Partial<Record<Field, string>>;

const NAMES = [
  ...Object.entries(USUAL_NAMES).map(([field, names]) => ({
    field: field as Field,
    names: [field, ...(names.match(/\S+/g) ?? [])].map(bareName),
  })),
  ...MAPPED_ONLY.map((field) => ({ field, names: [] })),
];
const FIELDS = NAMES.map(({ field }) => field);

export function fieldUsuallyNamed(name: string): Field | undefined {
  const bare = bareName(name);
  return NAMES.find(({ names }) => names.some((usual) => usual === bare))?.field;
}

/** Keeps `%`, which makes `Failed %` something other than `Failed`. */
export function bareName(name: string): string {
  return fold(name.normalize()).replace(/[\s_\-./#:]/g, "");
}

export function findColumns(header: readonly string[], map: ColumnMap = {}): Columns {
  const cells = header.map(bareName);
  const mapped = Object.values(map).map(bareName);
  const columns: Columns = {};
  for (const { field, names } of NAMES) {
    const chosen = map[field];
    const wanted = chosen === undefined ? names.filter((name) => !mapped.includes(name)) : [bareName(chosen)];
    const name = wanted.find((candidate) => candidate !== "" && cells.includes(candidate));
    if (name !== undefined) columns[field] = cells.indexOf(name);
  }
  if (columns.check === undefined && columns.type !== undefined) columns.check = columns.type;
  return columns;
}

/** Reads the values of `--map`, such as `failed=numerator`. */
export function parseColumnMap(pairs: readonly string[]): ColumnMap {
  const map: ColumnMap = {};
  for (const pair of pairs.flatMap((list) => list.split(/,(?=\s*\w+=)/))) {
    const [, name = "", column = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    const field = FIELDS.find((candidate) => bareName(candidate) === bareName(name));
    if (!field) {
      throw InputError.at("--map", `"${pair}" must be field=column; the fields are ${FIELDS.join(", ")}`);
    }
    map[field] = column.trim();
  }
  return map;
}
