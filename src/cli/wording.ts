import { FLOAT_ERROR } from "../scoring/bands.js";

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

export function figure(value: number | null): string {
  return value?.toFixed(2) ?? "-";
}

export function signed(points: number): string {
  return `${points > 0 ? "+" : ""}${figure(points)}`;
}

/** Rounded down, so that nothing short of a bound is shown as reaching it. */
export function percent(value: number): string {
  return `${Math.floor(value + FLOAT_ERROR)}%`;
}

/** Rounding must not make it read "90.00 is under 90". */
export function figureUnder(value: number, bound: number): string {
  return Number(figure(value)) < bound ? figure(value) : String(value);
}

const NAMED = 3;

export function firstFew(names: string[]): string {
  return names.slice(0, NAMED).join(", ") + (names.length > NAMED ? ` and ${names.length - NAMED} more` : "");
}
