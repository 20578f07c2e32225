import type { ResultInput } from "../model/input/run.js";
import type { Row } from "./source.js";
import { behind, countThrough } from "./sql.js";
import type { Value } from "./values.js";

/** Something to find out about a table, as a part of one statement. */
export interface Measure<Answer = unknown> {
  /** Aggregates over the table. */
  outputs: string[];
  /** Is given the outputs as text, for the table or for one segment. */
  read(outputs: Row): Answer;
  groupBy?: Value;
  /** With `groupBy`: an aggregate that is 0 for a segment that is none of this measure's. */
  rowsInScope?: string;
  joins?: string[];
  /** A window function, whose value each row has as `COPIES`. It needs a sort, and so a pass of its own. */
  copies?: string;
  /** Statements that read no rows, and fail if the measure would spoil a statement that it shares. */
  probes?: string[];
  /** Whether it holds SQL from the file, which is the first suspect when a statement fails. */
  hasOwnSql?: boolean;
}

export const COPIES = "assay_copies";

type Count = "failed" | "miscast" | "empty" | "ignored";

export type Finding = Pick<ResultInput, Count | "passed" | "outcome" | "value" | "message">;

export interface CheckMeasure extends Measure<Finding> {
  /** For a check that judges rows: which of them count against it, and what to show of those. */
  failing?: { condition: string; shown: Record<string, Value> };
}

/** A row goes on if the condition holds. If not, it is counted so, or with null not at all. */
export type Sieve = [otherwise: Count | null, condition: string];

export function gatesOf(sieves: Sieve[]): string[] {
  return sieves.map(([, condition]) => condition);
}

/** Counts the rows that reach each sieve, from which the differences give every count. Those that get through pass. */
export function countRows(sieves: Sieve[], shown: Record<string, Value>, faults: Count[]): CheckMeasure {
  const gates = gatesOf(sieves);
  const condition = sieves.reduceRight(
    (later, [otherwise, gate]) =>
      otherwise && faults.includes(otherwise)
        ? `CASE WHEN ${gate} THEN ${later} ELSE true END`
        : behind([gate], later),
    "false",
  );
  return {
    outputs: [...gates.map((_, index) => countThrough(gates.slice(0, index))), countThrough(gates)],
    read: (reached) => {
      const counts = { passed: Number(reached.at(-1)), failed: 0, miscast: 0, empty: 0, ignored: 0 };
      sieves.forEach(([otherwise], index) => {
        // A condition that calls random() can let more rows through the second time.
        if (otherwise) counts[otherwise] += Math.max(0, Number(reached[index]) - Number(reached[index + 1]));
      });
      return counts;
    },
    failing: { condition, shown },
  };
}

export function finiteOrNull(output: string | null | undefined): number | null {
  return output != null && Number.isFinite(Number(output)) ? Number(output) : null;
}
