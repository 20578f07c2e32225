import type { ResultInput } from "../../model/input/run.js";
import { Fault } from "./convention.js";
import type { Cursor } from "./cursor.js";
import type { NumberReader } from "./numbers.js";
import type { Survey } from "./survey.js";

export const RATE_SCALES = ["percent", "fraction"] as const;
export type RateScale = (typeof RATE_SCALES)[number];

const BARE_ABOVE_ONE = /^(?:[2-9]|[1-9]\d|1[.,]0*[1-9])[^%]*$/;
const OUT_OF_RANGE = new Fault("must be from 0% to 100%");
const AMBIGUOUS = new Fault(
  "could be a percentage or a fraction of 1; add --rate-scale percent or --rate-scale fraction",
  true,
);

/** Gives the result its pass rate, from a rate of passes or of failures. */
export function readRate(
  result: ResultInput,
  row: Cursor,
  numbers: NumberReader,
  survey: Survey,
  declared: RateScale | undefined,
): void {
  const field = row.cell("passRate") ? "passRate" : "failRate";
  const text = row.cell(field);
  const number = numbers.rate(text);
  if (number === undefined) return;

  const percent = ((): number | Fault => {
    if (number instanceof Fault || number <= 0 || /[%％]$/.test(text)) return number;
    const scale = declared ?? (number > 1 || survey(field, BARE_ABOVE_ONE) ? "percent" : undefined);
    if (!scale) return AMBIGUOUS;
    return scale === "fraction" ? number * 100 : number;
  })();
  const rate = typeof percent === "number" && (percent < 0 || percent > 100) ? OUT_OF_RANGE : percent;
  if (rate instanceof Fault) {
    // The row says how the check went without its rate.
    if ((result.outcome ?? result.failed) != null) row.warnOnce(`is not read, as it ${rate.message}`, field);
    else row.accept(field, rate);
    return;
  }
  const passRate = Number((field === "passRate" ? rate : 100 - rate).toFixed(10));
  // A rate that was rounded up must not give a failure full marks.
  if (passRate < 100 || !(result.failed || result.outcome === "FAIL")) result.passRate = passRate;
}
