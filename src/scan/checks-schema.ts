import { z } from "zod";
import { definitionOf } from "../import/check-definition.js";
import { catalogSchema } from "../model/input/catalog.js";
import { finite, flag, listOf, name, oneOf, text, textUpTo, wholeBetween } from "../model/input/fields.js";
import type { Json } from "../model/vocabulary.js";
import { CAST_NAMES, typeOfLiterals } from "./casts.js";
import type { ContractCheck } from "./contract/check.js";

const catalogAsset = catalogSchema.shape.assets.unwrap().unwrap().element;
const catalogAttribute = catalogAsset.shape.attributes.unwrap().unwrap().element;
const catalogCheck = catalogAsset.shape.checks.unwrap().unwrap().element;

const STATISTICS = ["min", "max", "mean", "median", "sum", "stddev", "distinct"] as const;
export const SPAN = /^(\d{1,9}(?:\.\d+)?) ?(s|secs?|seconds?|m|mins?|minutes?|h|hours?|d|days?|w|weeks?)$/;

/** Not trimmed as an id is, since a name in the database may end in a space. */
const sourceName = textUpTo(256).min(1, "must not be empty");
const column = sourceName.describe("The column's name");
const columns = listOf(sourceName).min(1, "must name a column");
const path = name.optional().describe("A key inside a JSON column, such as address.zip");
const condition = text.regex(/\S/, "must not be blank");

/** Read as text, so that a number keeps every digit of its spelling. */
const literal = text.clone();
const bound = text
  .refine((value) => typeOfLiterals([value]), "must be a number, or a time such as 2026-03-04")
  .describe("A number, a date or a time; inclusive");
const tolerance = text
  .regex(/^\d+(?:\.\d+)?(?: ?%)?$/, "must be a number such as 5, or a percentage such as 0.1%")
  .describe("The largest difference that passes: a number, or a percentage of the other table's total");
const size = wholeBetween(0, Number.MAX_SAFE_INTEGER);

const identity = catalogCheck
  .omit({ type: true, groupBy: true, fingerprint: true, aliases: true })
  .partial({ key: true });
const filtered = identity.extend({
  where: condition.optional().describe("SQL. Rows outside it are not counted at all"),
  ignore: condition.optional().describe("SQL. Rows that match it are counted as ignored"),
});
const grouped = filtered.extend({
  groupBy: sourceName.optional().describe("Gives one result for each value of this column"),
});
const onValues = grouped.extend({ column, path });

interface Bounds {
  min?: number | string;
  max?: number | string;
}

function inOrder({ min, max }: Bounds, context: z.RefinementCtx): void {
  if (min === undefined || max === undefined) return;
  const type = typeOfLiterals([String(min), String(max)]);
  const reversed = type === "number" ? Number(min) > Number(max) : new Date(min) > new Date(max);
  const message = type ? "must not be less than min" : "must be a number if min is one, and else a time";
  if (!type || reversed) context.addIssue({ code: "custom", path: ["max"], message });
}

function bounded(bounds: Bounds, context: z.RefinementCtx): void {
  if ((bounds.min ?? bounds.max) === undefined) context.addIssue("needs min, max or both");
  else inOrder(bounds, context);
}

export const checkSchema = z.discriminatedUnion("type", [
  onValues.extend({ type: z.literal("not_null") }).describe("Values are neither null nor blank"),
  onValues
    .extend({ type: z.literal("unique"), column: column.optional(), columns: columns.optional() })
    .refine((check) => !check.column !== !check.columns, "needs either column or columns")
    .refine((check) => check.column ?? !check.path, { path: ["path"], error: "needs column" })
    .describe("No two rows share a value"),
  onValues
    .extend({ type: z.literal("accepted_values"), values: listOf(literal).min(1, "must list a value") })
    .describe("Values are among those listed"),
  onValues
    .extend({ type: z.literal("pattern"), pattern: text })
    .describe("Values match a regular expression"),
  onValues
    .extend({ type: z.literal("length"), min: size.optional(), max: size.optional() })
    .superRefine(bounded)
    .describe("The number of characters is within bounds"),
  onValues
    .extend({ type: z.literal("range"), min: bound.optional(), max: bound.optional() })
    .superRefine(bounded)
    .describe("Numbers or times are within bounds"),
  onValues
    .extend({ type: z.literal("data_type"), as: oneOf(CAST_NAMES) })
    .describe("Values can be read as a type"),
  onValues
    .extend({
      type: z.literal("precision"),
      scale: wholeBetween(0, 1000).describe("The most digits after the point"),
      precision: wholeBetween(1, 1000).optional().describe("The most digits in all"),
    })
    .describe("Numbers fit numeric(precision, scale) without rounding"),
  filtered
    .extend({
      type: z.literal("relationship"),
      column,
      path,
      to: name.regex(/.\../, "must be a table and its column, such as public.customers.id"),
    })
    .describe("Values occur in a column of another table"),
  filtered
    .extend({ type: z.literal("custom"), column: column.optional(), expression: condition })
    .describe("An SQL condition holds for each row"),
  grouped
    .extend({ type: z.literal("duplicate_rows"), columns: columns.optional() })
    .describe("No row repeats another"),
  grouped
    .extend({ type: z.literal("row_count"), min: size.optional(), max: size.optional() })
    .superRefine(inOrder)
    .describe("The number of rows is within bounds"),
  filtered
    .extend({
      type: z.literal("freshness"),
      column,
      path,
      within: text.regex(SPAN, "must be a span, such as 30m, 24h or 7d"),
    })
    .describe("The newest time in a column is recent"),
  onValues
    .extend({
      type: z.literal("aggregate"),
      of: oneOf(STATISTICS),
      min: finite.optional(),
      max: finite.optional(),
    })
    .superRefine(bounded)
    .describe("A statistic of a column is within bounds"),
  onValues
    .extend({ type: z.literal("statistic"), of: oneOf(STATISTICS) })
    .describe("Records a statistic of a column, without judging it"),
  filtered
    .omit({ ignore: true })
    .extend({
      type: z.literal("reconciliation"),
      of: oneOf(["count", "sum"]),
      column: column.optional(),
      to: name.describe("For a count, the other table. For a sum, that table and its column"),
      toWhere: condition.optional().describe("SQL. The other table's rows outside it are left out"),
      tolerance: tolerance.optional(),
    })
    .refine(({ of, column }) => (of === "sum") === (column !== undefined), {
      path: ["column"],
      error: "is needed for a sum, and not allowed for a count, which counts rows",
    })
    .refine(({ of, to }) => of === "count" || /.\../.test(to), {
      path: ["to"],
      error: "must be a table and its column, such as public.payments.amount",
    })
    .describe("A count or a sum agrees with another table's"),
  identity
    .extend({
      type: z.literal("schema"),
      columns: z.union(
        [columns, z.record(sourceName, text.nullable())],
        "must list names, or give each name a type, such as { id: bigint }",
      ),
      exact: flag.optional().describe("Whether any other column is a fault"),
    })
    .describe("The table has these columns"),
]);

const attribute = catalogAttribute.pick({
  name: true,
  weight: true,
  critical: true,
  aliases: true,
  properties: true,
});

export const assetSchema = catalogAsset.omit({ removed: true, toolId: true }).extend({
  table: sourceName.describe("A table, view or file, such as public.orders"),
  id: name.optional().describe("The asset's id; by default <database>.<schema>.<table>"),
  primaryKey: columns.optional().describe("Names the exceptions; by default the table's own"),
  visibleRowsOnly: flag
    .optional()
    .describe("Judges the rows that PostgreSQL's row security lets this role see"),
  profile: oneOf(["essential", "advanced", "none"]).optional(),
  attributes: listOf(attribute.extend({ keys: listOf(attribute).optional() })).optional(),
  checks: listOf(checkSchema).nullish(),
});

export type FileAsset = Omit<z.output<typeof assetSchema>, "checks"> & { checks?: AnyCheck[] | null };
export type CheckIdentity = z.output<typeof identity>;
export type FileCheck = z.output<typeof checkSchema>;
export type Statistic = (typeof STATISTICS)[number];

/** The fields that only some types have, as any check can be asked for them. */
export type AnyCheck = (FileCheck | ContractCheck) &
  Partial<Record<"column" | "path" | "groupBy" | "where" | "ignore", string>>;

/** The part of a check that belongs in the catalog. */
export const describeCheck = (check: AnyCheck): CheckIdentity => identity.parse(check);

/** The rest of it, which says what is tested. */
export function definitionOfCheck({ type, where, ...fields }: AnyCheck): Json | undefined {
  const { description, ...terms } = "terms" in fields ? fields.terms : {};
  const tested = Object.entries({ ...fields, ...terms, terms: undefined }).filter(
    ([field]) => !(field in identity.shape),
  );
  return definitionOf({ test: type, arguments: Object.fromEntries(tested), filter: where, description });
}

export function checksJsonSchema(): object {
  const file = z.object({ assets: listOf(assetSchema).min(1) }).meta({ title: "Checks for assay scan" });
  return z.toJSONSchema(file, {
    target: "draft-7",
    reused: "ref",
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => {
      // Read as text, but written as any scalar.
      const type = ["string", "number", ...(zodSchema === literal ? ["boolean"] : [])];
      if (zodSchema === literal || zodSchema === bound || zodSchema === tolerance)
        Object.assign(jsonSchema, { type, allOf: undefined });
    },
  });
}
