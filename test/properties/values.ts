import fc from "fast-check";
import { DAY, formatInstant } from "../../src/model/time.js";

// Names and times come from short lists, so that runs collide: on a check, a moment, an asset that one leaves out.

/** Moments are half a week apart, from the start of a Monday, so that facts fall on the edges of weeks and windows. */
export const STEP = 3.5 * DAY;
export const timeOf = (moment: number) => Date.UTC(2026, 2, 2) + moment * STEP;
export const moment = (number: number) => formatInstant(timeOf(number));

/** Runs fall on the moments from 1 to this one. */
export const LAST_MOMENT = 4;

export const ASSETS = ["orders", "customers", "refunds", "board"];
export const COLUMNS = ["id", "payload"];
export const KEYS = ["zip", "city"];
export const CHECKS = ["not_null", "unique", "freshness", "by_region"];
export const PIPELINES = ["load", "build"];

export const maybe = <Value>(arbitrary: fc.Arbitrary<Value>) =>
  fc.option(arbitrary, { nil: undefined, freq: 2 });
export const rarely = <Value>(arbitrary: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(undefined) }, arbitrary);
export const oneOf = <const Value>(values: readonly Value[]) => fc.constantFrom(...values);
export const fewBy = <Item>(item: fc.Arbitrary<Item>, selector: (item: Item) => unknown, maxLength = 2) =>
  fc.uniqueArray(item, { selector, maxLength, size: "max" });

export const weight = maybe(oneOf([0, 25, 100, 300]));
export const someAssets = fc.subarray(ASSETS);
export const runMoment = fc.integer({ min: 1, max: LAST_MOMENT });
