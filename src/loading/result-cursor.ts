import { compare } from "../model/collections.js";
import { isAlwaysScored, type Result } from "../model/facts.js";
import type { Instant } from "../model/time.js";
import { didNotRun } from "../scoring/result-score.js";

function byTimeAndSegment(a: Result, b: Result): number {
  return a.at - b.at || compare(a.segment ?? "", b.segment ?? "");
}

/** Walks an asset's results forward in time, keeping for each check only those that `effectiveResults` could choose. */
export class ResultCursor {
  private readonly byCheck: (readonly Result[] | undefined)[] = [];
  private readonly waiting: Result[];
  private taken = 0;

  constructor(results: Result[]) {
    this.waiting = results.sort(byTimeAndSegment);
  }

  /** Times must not decrease from one call to the next. */
  at(at: Instant): (readonly Result[] | undefined)[] {
    const added: Result[][] = [];
    for (let next; (next = this.waiting[this.taken]) && next.at <= at; this.taken++) {
      const ofCheck = added[next.checkNo];
      if (ofCheck) ofCheck.push(next);
      else added[next.checkNo] = [next];
    }
    added.forEach((results, checkNo) => {
      const earlier = this.byCheck[checkNo];
      this.byCheck[checkNo] = earlier ? sinceLastAlwaysScored([...earlier, ...results]) : results;
    });
    return this.byCheck.slice();
  }
}

function sinceLastAlwaysScored(results: Result[]): Result[] {
  const broken = new Set(results.filter(didNotRun).map(({ at }) => at));
  const alwaysScored = results.findLast((result) => !broken.has(result.at) && isAlwaysScored(result));
  return alwaysScored ? results.filter(({ at }) => at >= alwaysScored.at) : results;
}
