import { z } from "zod";
import { count, finite, flag, listOf, name, text } from "../../model/input/fields.js";
import { ifReadable } from "../shapes.js";

// The parts of a dataset that Assay reads. A malformed assertion is an error; a malformed description is ignored.

export function objectOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.object(shape, { error: (issue) => (issue.input == null ? "is required" : "must be an object") });
}

/** Each producer has its own way to say "none". */
const optionalName = z.preprocess((value) => (value === "" ? undefined : value), name.nullish());
export const filledText = text.regex(/\S/, "must not be blank");

const numeral = z.union([finite, filledText.transform(Number).pipe(finite)]);

const assertion = objectOf({
  assertion: filledText,
  success: flag,
  column: optionalName,
  name: ifReadable(filledText),
  severity: ifReadable(text),
  failures: ifReadable(numeral),
  actual: ifReadable(numeral),
});
export type Assertion = z.output<typeof assertion>;

const expectation = objectOf({
  expectationType: filledText,
  success: flag,
  column: optionalName,
  columnId: optionalName,
}).transform(({ expectationType, success, column, columnId }): Assertion => ({
  assertion: expectationType,
  success,
  column: column ?? columnId,
}));

const columnMetrics = objectOf({
  count: ifReadable(count),
  nullCount: ifReadable(count),
  distinctCount: ifReadable(count),
  quantiles: ifReadable(z.object({ "0.5": finite })),
});

const identifier = { namespace: filledText, name: filledText };

const facets = objectOf({
  schema: ifReadable(z.object({ fields: z.array(ifReadable(z.object({ name, type: ifReadable(text) }))) })),
  symlinks: ifReadable(
    z.object({ identifiers: z.array(ifReadable(z.object({ ...identifier, type: ifReadable(text) }))) }),
  ),
  outputStatistics: ifReadable(z.object({ rowCount: count })),
  dataQualityMetrics: objectOf({
    rowCount: ifReadable(count),
    columnMetrics: z.record(name, columnMetrics, "must hold metrics by column name").nullish(),
  }).nullish(),
  dataQualityAssertions: objectOf({ assertions: listOf(assertion).nullish() }).nullish(),
  greatExpectations_assertions: objectOf({ assertions: listOf(expectation).nullish() }).nullish(),
});

export const datasetSchema = objectOf({
  ...identifier,
  facets: facets.nullish(),
  inputFacets: facets.nullish(),
  outputFacets: facets.nullish(),
}).transform(({ namespace, name, facets, inputFacets, outputFacets }) => {
  // Producers disagree on which of the three places holds a facet.
  const all = [outputFacets, inputFacets, facets].flatMap((place) => place ?? []);
  const first = <Facet>(of: (place: (typeof all)[number]) => Facet): Facet | undefined =>
    all.map(of).find((facet) => facet != null);
  return {
    namespace,
    name,
    fields: first(({ schema }) => schema)?.fields.flatMap((field) => field ?? []) ?? [],
    symlinks: first(({ symlinks }) => symlinks)?.identifiers.flatMap((link) => link ?? []) ?? [],
    rowsWritten: first(({ outputStatistics }) => outputStatistics)?.rowCount,
    metrics: first(({ dataQualityMetrics }) => dataQualityMetrics),
    assertions: all.flatMap((place) => [
      ...(place.dataQualityAssertions?.assertions ?? []),
      ...(place.greatExpectations_assertions?.assertions ?? []),
    ]),
  };
});
export type Dataset = z.output<typeof datasetSchema>;
