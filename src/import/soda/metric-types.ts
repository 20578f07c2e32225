import { typeLookup } from "../type-table.js";

/** SodaCL's metrics, and its checks that are not a threshold on a metric, by the type of check that each is. */
export const typeOfMetric = typeLookup({
  not_null: ["missing_count", "missing_percent"],
  unique: ["duplicate_count", "duplicate_percent"],
  accepted_values: ["invalid_count", "invalid_percent", "valid_count", "group_evolution"],
  length: ["min_length", "max_length", "avg_length"],
  aggregate: [
    "min",
    "max",
    "avg",
    "sum",
    "stddev",
    "stddev_pop",
    "stddev_samp",
    "variance",
    "var_pop",
    "var_samp",
    "percentile",
    "distribution_difference",
  ],
  relationship: ["reference"],
  reconciliation: ["row_count_comparison"],
  freshness: ["freshness"],
  row_count: ["row_count"],
  schema: ["schema"],
});
