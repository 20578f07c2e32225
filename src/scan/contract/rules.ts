import { looseName } from "../../import/values.js";
import { isPresent } from "../../model/collections.js";
import { type Dimension, DIMENSIONS } from "../../model/vocabulary.js";
import { type Draft, type Subject, type Terms, unreadField, unsupported } from "./check.js";
import { type Part, physicalNameOf, type SchemaObject } from "./document.js";
import { type Limit, limitsOf } from "./limits.js";
import type { Rule } from "./standard.js";

const SHORT_DIMENSIONS = new Map<string, Dimension>([
  ["ac", "ACCURACY"],
  ["cp", "COMPLETENESS"],
  ["cf", "CONFORMITY"],
  ["cs", "CONSISTENCY"],
  ["cv", "COVERAGE"],
  ["tm", "TIMELINESS"],
  ["uq", "UNIQUENESS"],
]);

/** The names of version 3.0. */
const FORMER_METRICS = new Map([
  ["duplicateCount", "duplicateValues"],
  ["validValues", "invalidValues"],
  ["nullCheck", "nullValues"],
]);

const NONE: Limit[] = [{ operator: "mustBe", numbers: ["0"] }];

/** The check for an entry of `quality`. */
export function ruleCheck(rule: Part<Rule>, subject: Subject, object: SchemaObject): Draft {
  const metric = rule.metric ?? rule.rule;
  const type = rule.type?.toLowerCase() ?? (rule.query ? "sql" : metric ? "library" : "text");
  const key = rule.id ?? rule.name ?? metric ?? type;
  const stated = limitsOf(rule);
  // These two rules of version 3.0 are written without an operator.
  const limits = stated.length === 0 && (metric === "validValues" || metric === "nullCheck") ? NONE : stated;
  const unit = rule.unit?.toLowerCase() ?? "rows";

  function test(): Draft | string {
    if (type === "text") return "it is a rule in words";
    if (type === "custom") return `it is a rule for ${rule.engine ?? "another engine"}`;
    if (type !== "sql" && type !== "library") return `Assay has no rules of type ${type}`;
    const found = type === "sql" ? sqlCheck(rule) : metricCheck(rule, subject, object);
    if (typeof found === "string") return found;
    if (rule.unread[0]) return unreadField(rule.unread[0]);
    if (limits.length === 0) return "it has no operator, such as mustBe";
    const counts = unit === "rows" || (unit === "percent" && found.type !== "row_count");
    if (type === "library" && !counts) return `${metric} cannot be measured in ${unit}`;
    const terms: Terms = {
      ...found.terms,
      limits,
      unit: type === "sql" ? undefined : unit === "percent" ? unit : "rows",
      warns: /^(?:info|warn)/i.test(rule.severity ?? "") || undefined,
    };
    return { ...found, terms };
  }

  const tested = test();
  const check = typeof tested === "string" ? unsupported(key, tested, rule.locate) : tested;
  const dimension = looseName(rule.dimension ?? "");
  return {
    ...(check.type === "row_count" ? {} : subject),
    ...check,
    key,
    name: rule.name,
    dimension: DIMENSIONS.find((one) => looseName(one) === dimension) ?? SHORT_DIMENSIONS.get(dimension),
    properties: rule.severity ? { severity: rule.severity } : undefined,
    terms: { ...check.terms, description: rule.description ?? undefined },
  };
}

function sqlCheck({ query, locate }: Part<Rule>): Draft | string {
  return query?.trim() ? { type: "sql", query, locate } : "it has no query";
}

/** Or the reason why there is none. */
function metricCheck(rule: Part<Rule>, { column }: Subject, object: SchemaObject): Draft | string {
  const { locate, arguments: given } = rule;
  const written = rule.metric ?? rule.rule ?? "";
  const metric = FORMER_METRICS.get(written) ?? written;
  if (metric === "rowCount") return { type: "row_count", locate };
  if (metric === "duplicateValues" && given?.properties?.length) {
    const columns = given.properties.map((wanted) => {
      const property = object.properties.find(({ name }) => name === wanted);
      return property ? physicalNameOf(property) : wanted;
    });
    return { type: "unique", columns, locate };
  }
  if (!["duplicateValues", "nullValues", "missingValues", "invalidValues"].includes(metric))
    return written ? `the standard's library has no metric ${written}` : "it names no metric";
  if (metric === "duplicateValues")
    return column === undefined ? { type: "duplicate_rows", locate } : { type: "unique", locate };
  if (column === undefined) return `${written} belongs under a property`;
  if (metric === "nullValues") return { type: "not_null", column, locate };
  if (metric === "missingValues") {
    const missingValues = (given?.missingValues ?? [""]).filter(isPresent);
    return { type: "not_null", column, locate, terms: { missingValues } };
  }
  const values = (given?.validValues ?? rule.validValues)?.filter(isPresent) ?? [];
  const pattern = given?.pattern ?? rule.pattern ?? undefined;
  if (values.length > 0) return { type: "accepted_values", column, values, locate, terms: { pattern } };
  return pattern ? { type: "pattern", column, pattern, locate } : "it has neither validValues nor pattern";
}
