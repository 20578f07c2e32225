import type { CheckType } from "../../model/check-types.js";
import { fold } from "../../model/ids.js";

/**
 * The generic tests of dbt, dbt_utils, dbt_expectations (`expect_…`) and Elementary (`…_anomalies`,
 * `schema_changes…`, `json_schema`, `exposure_schema_validity`), by the type of check that each is.
 */
const TESTS_BY_TYPE = {
  not_null: [
    "not_null",
    "not_null_where",
    "not_null_proportion",
    "not_empty_string",
    "at_least_one",
    "expect_column_values_to_not_be_null",
  ],
  unique: [
    "unique",
    "unique_where",
    "unique_combination_of_columns",
    "expect_column_values_to_be_unique",
    "expect_compound_columns_to_be_unique",
    "expect_select_column_values_to_be_unique_within_record",
  ],
  accepted_values: [
    "accepted_values",
    "not_accepted_values",
    "expect_column_values_to_be_null",
    "expect_column_values_to_be_in_set",
    "expect_column_values_to_not_be_in_set",
    "expect_column_distinct_values_to_be_in_set",
    "expect_column_distinct_values_to_contain_set",
    "expect_column_distinct_values_to_equal_set",
  ],
  json_schema: ["json_schema"],
  pattern: [
    "expect_column_values_to_have_consistent_casing",
    "expect_column_values_to_match_regex",
    "expect_column_values_to_match_regex_list",
    "expect_column_values_to_not_match_regex",
    "expect_column_values_to_not_match_regex_list",
    "expect_column_values_to_match_like_pattern",
    "expect_column_values_to_match_like_pattern_list",
    "expect_column_values_to_not_match_like_pattern",
    "expect_column_values_to_not_match_like_pattern_list",
  ],
  length: ["expect_column_value_lengths_to_be_between", "expect_column_value_lengths_to_equal"],
  data_type: ["expect_column_values_to_be_of_type", "expect_column_values_to_be_in_type_list"],
  range: [
    "accepted_range",
    "expect_column_values_to_be_between",
    "expect_column_values_to_be_within_n_stdevs",
    "expect_column_values_to_be_within_n_moving_stdevs",
  ],
  aggregate: [
    "not_constant",
    "expect_column_max_to_be_between",
    "expect_column_min_to_be_between",
    "expect_column_mean_to_be_between",
    "expect_column_median_to_be_between",
    "expect_column_stdev_to_be_between",
    "expect_column_sum_to_be_between",
    "expect_column_quantile_values_to_be_between",
    "expect_column_most_common_value_to_be_in_set",
    "expect_column_distinct_count_to_equal",
    "expect_column_distinct_count_to_be_greater_than",
    "expect_column_distinct_count_to_be_less_than",
    "expect_column_unique_value_count_to_be_between",
    "expect_column_proportion_of_unique_values_to_be_between",
    "column_anomalies",
    "all_columns_anomalies",
  ],
  relationship: ["relationships", "relationships_where"],
  reconciliation: [
    "equality",
    "equal_rowcount",
    "fewer_rows_than",
    "cardinality_equality",
    "expect_column_pair_values_to_be_equal",
    "expect_column_pair_values_A_to_be_greater_than_B",
    "expect_multicolumn_sum_to_equal",
    "expect_column_distinct_count_to_equal_other_table",
    "expect_table_aggregation_to_equal_other_table",
    "expect_table_row_count_to_equal_other_table",
    "expect_table_row_count_to_equal_other_table_times_factor",
  ],
  freshness: [
    "recency",
    "expect_row_values_to_have_recent_data",
    "expect_grouped_row_values_to_have_recent_data",
    "freshness_anomalies",
    "event_freshness_anomalies",
  ],
  row_count: [
    "expect_table_row_count_to_be_between",
    "expect_table_row_count_to_equal",
    "expect_row_values_to_have_data_for_every_n_datepart",
    "volume_anomalies",
    "dimension_anomalies",
    "table_anomalies",
  ],
  schema: [
    "expect_column_to_exist",
    "expect_table_column_count_to_be_between",
    "expect_table_column_count_to_equal",
    "expect_table_column_count_to_equal_other_table",
    "expect_table_columns_to_contain_set",
    "expect_table_columns_to_not_contain_set",
    "expect_table_columns_to_match_set",
    "expect_table_columns_to_match_ordered_list",
    "schema_changes",
    "schema_changes_from_baseline",
    "exposure_schema_validity",
  ],
} satisfies Partial<Record<CheckType, string[]>>;

const TYPE_BY_TEST = new Map(
  Object.entries(TESTS_BY_TYPE).flatMap(([type, tests]) => tests.map((test) => [fold(test), type] as const)),
);

/** A test that is not in the table is a type of its own, which is scored and has no dimension. */
export function typeOfTest(genericName: string): string {
  return TYPE_BY_TEST.get(fold(genericName)) ?? genericName;
}
