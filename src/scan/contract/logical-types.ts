import Big from "big.js";
import { typeOfLiterals } from "../casts.js";
import { type Draft, unsupported } from "./check.js";
import type { Property } from "./document.js";

const BYTE = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";
const LABEL = "[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?";
const TIME = "^([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?(Z|[+-][0-9][0-9](:?[0-9][0-9])?)?$";
const STRING_FORMATS = new Map([
  ["email", "^[^@ ]+@[^@ ]+[.][^@ ]+$"],
  ["uri", "^[A-Za-z][A-Za-z0-9+.-]*:[^ ]*$"],
  ["hostname", `^${LABEL}([.]${LABEL})*$`],
  ["ipv4", `^${BYTE}([.]${BYTE}){3}$`],
]);
/** Any value has these. */
const FREE_FORMATS = ["password", "binary", "f32", "f64"];
const ISO_FORMAT = /^yyyy-MM-dd(?:(?: |'?T'?)HH:mm(?::ss(?:\.S+)?)?(?:'?Z'?|X+)?)?$|^HH:mm(?::ss(?:\.S+)?)?$/;
const TIME_TYPES = ["date", "timestamp", "time"];

/** The checks that a property's `logicalType` and its options call for. */
export function logicalTypeChecks(property: Property, column: string): Draft[] {
  const { locate, logicalTypeOptions: options } = property;
  const type = property.logicalType?.toLowerCase();
  const { format, minLength, maxLength, pattern, multipleOf } = options ?? {};
  if (type && TIME_TYPES.includes(type) && format && !ISO_FORMAT.test(format))
    return [unsupported("data_type", `Assay reads times as ISO 8601, not as ${format}`, locate)];

  const checks = [...typeChecks(property, column), ...formatChecks(property, column)];
  if ((minLength ?? maxLength) != null)
    checks.push({ type: "length", column, min: minLength ?? undefined, max: maxLength ?? undefined, locate });
  if (pattern) checks.push({ type: "pattern", column, pattern, locate });
  if (multipleOf) {
    const scale = Big(multipleOf).toFixed().split(".")[1]?.length ?? 0;
    checks.push({ type: "precision", key: "multipleOf", column, scale, terms: { multipleOf }, locate });
  }
  return [...checks, ...boundChecks(property, column)];
}

function typeChecks({ logicalType, logicalTypeOptions, locate }: Property, column: string): Draft[] {
  const type = logicalType?.toLowerCase();
  const format = logicalTypeOptions?.format ?? "";
  const check = { type: "data_type", column, locate } as const;
  const time: Draft = { type: "pattern", key: "data_type", column, pattern: TIME, locate };
  switch (type) {
    // Any value can be read as text, so the column's own type decides, in the check of the schema.
    case undefined:
    case "string":
      return [];
    case "integer":
      // These are wider than bigint.
      if (/^(?:u64|[iu]128)$/.test(format))
        return [{ ...check, type: "precision", key: "data_type", scale: 0 }];
      return [{ ...check, as: "bigint" }];
    case "number":
    case "boolean":
    case "timestamp":
      return [{ ...check, as: type }];
    // In version 3.0 it is the only type for times too.
    case "date":
      return [
        format.startsWith("H") ? time : { ...check, as: format === "yyyy-MM-dd" ? "date" : "timestamp" },
      ];
    case "time":
      return [time];
    case "array":
    case "object":
      return [{ ...check, as: "json", terms: { logicalType: type } }];
    default:
      return [unsupported("data_type", `Assay does not check the logical type ${type}`, locate)];
  }
}

function formatChecks({ logicalTypeOptions, locate }: Property, column: string): Draft[] {
  const format = logicalTypeOptions?.format;
  if (!format || FREE_FORMATS.includes(format) || ISO_FORMAT.test(format)) return [];
  const check = { key: "format", column, locate };
  if (format === "uuid") return [{ ...check, type: "data_type", as: "uuid" }];
  const pattern = STRING_FORMATS.get(format);
  if (pattern) return [{ ...check, type: "pattern", pattern }];
  const [, sign, bits] = /^([iu])(8|16|32|64|128)$/.exec(format) ?? [];
  if (!bits) return [unsupported("format", `Assay does not check the format ${format}`, locate)];
  const span = 2n ** BigInt(bits);
  const min = sign === "u" ? 0n : -span / 2n;
  return [{ ...check, type: "range", min: String(min), max: String(min + span - 1n) }];
}

function boundChecks({ logicalTypeOptions: options, locate }: Property, column: string): Draft[] {
  const sides = [
    ["min", "minimum", "exclusiveMinimum"],
    ["max", "maximum", "exclusiveMaximum"],
  ] as const;
  return sides.flatMap(([side, inclusive, exclusive]) => {
    const strict = options?.[exclusive];
    const bounds = [
      { key: inclusive, bound: options?.[inclusive], exclusive: strict === "true" },
      { key: exclusive, bound: strict === "true" || strict === "false" ? null : strict, exclusive: true },
    ];
    return bounds.flatMap(({ key, bound, exclusive }): Draft[] => {
      if (bound == null) return [];
      if (!typeOfLiterals([bound]))
        return [unsupported(key, `${bound} is no number or ISO 8601 date`, locate)];
      return [{ type: "range", key, column, [side]: bound, terms: exclusive ? { exclusive } : {}, locate }];
    });
  });
}
