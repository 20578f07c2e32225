import Big from "big.js";
import { isNumeric, type Value } from "../../values.js";
import { asText } from "./values.js";

// Trino has no type that holds every number, so what must be exact is worked out from the digits.

const MAX_PRECISION = 38;

/** A bare literal would be rounded if it had an exponent, and refused if it were too large for a bigint. */
export function numberLiteral(text: string): string {
  const plain = new Big(text.replace(/^\+/, "")).toFixed();
  if (/^-?\d{1,15}$/.test(plain)) return plain;
  return plain.replace(/\D/g, "").length <= MAX_PRECISION ? `DECIMAL '${plain}'` : `DOUBLE '${text}'`;
}

/** A number's own cast is shorter than its `text`, and Trino takes seconds to plan a long expression. */
function written(value: Value): string {
  return isNumeric(value) ? asText(value.sql) : `trim(${value.text})`;
}

/** Without the sign, the point, the exponent and the zeros at either end. */
function significant(text: string): string {
  return `regexp_replace(${text}, '^[^1-9eE]+|[.0]*(?:[eE].*)?$|[.]')`;
}

/** The number is 0.`significant` times ten to this power. */
function powerOf(text: string): string {
  const digits = `length(regexp_replace(${text}, '^[^1-9eE]+|[eE].*|[.]'))`;
  const decimals = `length(coalesce(regexp_extract(${text}, '[.]([0-9]*)', 1), ''))`;
  const exponent = `coalesce(try_cast(regexp_extract(${text}, '[eE](.*)', 1) AS integer), 0)`;
  return `(${digits} - ${decimals} + ${exponent})`;
}

export function fitsDigits(value: Value, scale: number, precision?: number): string {
  const text = written(value);
  const [digits, power] = [significant(text), powerOf(text)];
  if (precision !== undefined && precision <= MAX_PRECISION && scale <= precision) {
    // Rounding would change the digits. This form is short enough for a reconciliation, which repeats it.
    const stored = asText(`try_cast(${text} AS decimal(${precision}, ${scale}))`);
    return `coalesce(${significant(stored)} = ${digits}, false)`;
  }
  const fits = precision === undefined ? "" : ` AND ${power} <= ${precision - scale}`;
  return `(${digits} = '' OR length(${digits}) - ${power} <= ${scale}${fits})`;
}

export function numberKey(value: Value): string {
  const text = written(value);
  const sign = `IF(starts_with(${text}, '-'), '-', '')`;
  return `IF(${significant(text)} = '', '0', ${sign} || ${significant(text)} || 'e' || ${asText(powerOf(text))})`;
}
