import { sum } from "../../model/collections.js";
import type { ProfileInput } from "../../model/input/run.js";
import type { DemoColumn } from "./definitions.js";
import { around } from "./noise.js";

// What an advanced profile finds in a column, in keeping with that night's checks.

type Figures = Partial<ProfileInput>;

interface Night {
  /** Rows that are not null. */
  present: number;
  /** Rows that fail its `unique` check, if it has one. */
  duplicates: number | undefined;
  median: number | undefined;
}

const STEPS = 20;
const SAMPLE_SIZE = 500;
const SKEW = 0.28;

export function figuresOf(
  { name, dataType, profile }: DemoColumn,
  { present, duplicates, median }: Night,
): Figures {
  if (profile?.values) {
    const frequentValues = Object.entries(profile.values).map(([value, share]) => ({
      value,
      count: Math.floor(present * share),
    }));
    return { distinct: frequentValues.length, frequentValues };
  }
  if (duplicates !== undefined) {
    const distinct = present - Math.ceil(duplicates / 2);
    const serials =
      dataType === "bigint" && spreadOf(present, (rank) => 1 + Math.round(rank * (distinct - 1)));
    return { distinct, ...serials, frequentValues: duplicates === 0 ? [] : undefined };
  }
  if (median === undefined) return { distinct: Math.round(present * around(0.3, 0.5, name)) };
  // Amounts of money: most are near the median, and a few are far above it.
  const amount = (rank: number): number => cents(median * ((rank + 0.002) / (1.002 - rank)) ** SKEW);
  return { distinct: Math.round(median * 400), ...spreadOf(present, amount) };
}

/** `numberAt` is given a rank, from 0 for the lowest number to 1 for the highest. */
function spreadOf(rows: number, numberAt: (rank: number) => number): Figures {
  const sample = Array.from({ length: SAMPLE_SIZE }, (_, index) => numberAt(index / (SAMPLE_SIZE - 1)));
  const [min, max] = [numberAt(0), numberAt(1)];
  const mean = sum(sample, Number) / SAMPLE_SIZE;
  const stddev = Math.sqrt(sum(sample, (number) => (number - mean) ** 2) / SAMPLE_SIZE);
  const rowsBelow = (step: number): number => {
    const below = sample.filter((number) => number < min + ((max - min) * step) / STEPS);
    return step === STEPS ? rows : Math.round((rows * below.length) / SAMPLE_SIZE);
  };
  const histogram = Array.from({ length: STEPS }, (_, step) => rowsBelow(step + 1) - rowsBelow(step));
  return { min, max, mean: cents(mean), stddev: cents(stddev), histogram };
}

function cents(number: number): number {
  return Number(number.toFixed(2));
}
