import { vi } from "vitest";

// To search further: ASSAY_PROPERTY_RUNS=1000 ASSAY_PROPERTY_SEED=7 npx vitest run test/properties

const TIME_PER_CASE_MS = 20_000;
/** A timer that is set any later fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function wholeNumberIn(variable: string): number | undefined {
  const text = process.env[variable];
  if (!text) return undefined;
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${variable} must be a whole number from 1, not "${text}"`);
  return Number(text);
}

/** fast-check's options for one file. Call it before the file's tests, whose time limit it raises to fit. */
export function searchOptions(defaultRuns: number) {
  const runs = wholeNumberIn("ASSAY_PROPERTY_RUNS");
  if (runs) vi.setConfig({ testTimeout: Math.min(60_000 + runs * TIME_PER_CASE_MS, LONGEST_TIMER_MS) });
  return {
    seed: wholeNumberIn("ASSAY_PROPERTY_SEED") ?? 1,
    numRuns: runs ?? defaultRuns,
    includeErrorInReport: true,
  };
}
