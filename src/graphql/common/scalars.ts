import { GraphQLError, GraphQLScalarType, valueFromASTUntyped } from "graphql";
import { GraphQLJSON, GraphQLSafeInt } from "graphql-scalars";
import { instant } from "../../model/input/fields.js";
import { formatInstant, type Instant } from "../../model/time.js";

// Most times in a response are the same one, such as the `asOf` of every score.
let lastFormatted = { time: NaN, text: "" };

function serializeInstant(time: unknown): string {
  if (time !== lastFormatted.time) {
    lastFormatted = { time: time as Instant, text: formatInstant(time as Instant) };
  }
  return lastFormatted.text;
}

function parseDate(value: unknown): Date {
  const parsed = instant.safeParse(value);
  if (parsed.success) return new Date(parsed.data);
  throw new GraphQLError(`DateTime ${parsed.error.issues.map(({ message }) => message).join(" and ")}`);
}

/** Resolvers receive a Date and return an Instant. */
export const DateTime = new GraphQLScalarType({
  name: "DateTime",
  description:
    "A moment in RFC 3339 form with an offset, such as `2026-03-04T10:00:00+01:00`. Answers are in UTC, to the millisecond.",
  serialize: serializeInstant,
  parseValue: parseDate,
  parseLiteral: (node) => parseDate(valueFromASTUntyped(node)),
});

export const SafeInt = new GraphQLScalarType({
  ...GraphQLSafeInt.toConfig(),
  description: "A whole number up to 2^53 - 1, for row counts that do not fit in an `Int`.",
  specifiedByURL: undefined,
});

export const JsonValue = new GraphQLScalarType({
  ...GraphQLJSON.toConfig(),
  description: "Any JSON value: an object, list, string, number or boolean.",
  specifiedByURL: undefined,
});
