import Big from "big.js";
import type { Value } from "../../values.js";

// Trino has no type that holds every number, so what must be exact is worked out from the digits.

const MAX_PRECISION = 38;

/** A bare literal would be rounded if it had an exponent, and refused if it were too large for a bigint. */
export function numberLiteral(text: string): string {
  const plain = new Big(text.replace(/^\+/, "")).toFixed();
  if (/^-?\d{1,15}$/.test(plain)) return plain;
  return plain.replace(/\D/g, "").length <= MAX_PRECISION ? `DECIMAL '${plain}'` : `DOUBLE '${text}'`;
}

/** The number is 0.`digits` times ten to the `power`, and `digits` neither starts nor ends with 0. */
function digitsOf({ text }: Value): { digits: string; power: string } {
  const all = `ltrim(regexp_replace(${text}, '[eE].*|[^0-9]'), '0')`;
  const decimals = `length(coalesce(regexp_extract(${text}, '[.]([0-9]*)', 1), ''))`;
  const exponent = `coalesce(try_cast(regexp_extract(${text}, '[eE]([+-]?[0-9]+)', 1) AS integer), 0)`;
  return { digits: `rtrim(${all}, '0')`, power: `(length(${all}) - ${decimals} + ${exponent})` };
}

export function fitsDigits(value: Value, scale: number, precision?: number): string {
  const { digits, power } = digitsOf(value);
  const fits = precision === undefined ? "" : ` AND ${power} <= ${precision - scale}`;
  return `(${digits} = '' OR length(${digits}) - ${power} <= ${scale}${fits})`;
}

export function numberKey(value: Value): string {
  const { digits, power } = digitsOf(value);
  const sign = `IF(starts_with(ltrim(${value.text}), '-'), '-', '')`;
  return `IF(${digits} = '', '0', ${sign} || ${digits} || 'e' || CAST(${power} AS varchar))`;
}
