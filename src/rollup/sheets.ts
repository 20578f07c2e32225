import DataLoader from "dataloader";
import { layoutsOf } from "../model/catalog/layout.js";
import { compare, groupBy, remember, required, sum } from "../model/collections.js";
import { andThen, type MaybePromise } from "../model/maybe-promise.js";
import type { Instant } from "../model/time.js";
import { lapseOf, type Sheet, type Window } from "../scoring/sheet.js";
import { type AssetFacts, streamAssets } from "../store/queries/sheets.js";
import type { Held } from "./cache.js";
import type { Snapshot } from "./snapshot.js";
import { StandingResults } from "./standing.js";
import { nameOfWindow, windowsWanted, withWindow } from "./windows.js";

/** Work on one sheet. It is done as the sheet arrives, so a sweep over an estate holds one asset at a time. */
export interface Job {
  assetNo: number;
  at: Instant;
  window?: Window | undefined;
  /** What it makes is cached, so the sheet need not be. Keeping a whole estate's sheets costs more than scoring it. */
  isCached?: boolean;
  use: (sheet: Held<Sheet>) => void;
}

/** More times than this at once are a history, whose sheets are not worth keeping. */
const TIMES_KEPT = 2;
const BYTES_OF_AN_ITEM = 520;
const BYTES_OF_A_RESULT = 220;

/** Loads assets with their results. All that is asked for in one tick takes one statement. */
export class Sheets {
  private readonly current = new Map<number, MaybePromise<Sheet>>();

  private readonly batches = new DataLoader<Job[], undefined>(
    async (batches) => {
      await this.load(batches.flat());
      return batches.map(() => undefined);
    },
    { cache: false },
  );

  constructor(private readonly snapshot: Snapshot) {}

  /** An asset as it is now, kept for the rest of the request. */
  of(assetNo: number): MaybePromise<Sheet> {
    return remember(this.current, assetNo, () =>
      andThen(this.at(assetNo, this.snapshot.now), (sheet) => {
        this.current.set(assetNo, sheet);
        return sheet;
      }),
    );
  }

  at(assetNo: number, at: Instant): MaybePromise<Sheet> {
    let sheet: Sheet | undefined;
    const done = this.run([{ assetNo, at, use: ({ value }) => (sheet = value) }]);
    return andThen(done, () => required(sheet, `asset number ${assetNo}`));
  }

  /** Gives a promise only if some sheet was not in the cache. */
  run(jobs: Job[]): Promise<undefined> | undefined {
    const waiting: Job[] = [];
    for (const job of jobs) {
      const held =
        !job.window && this.snapshot.caches.sheets.get<Sheet>(this.keyOf(job.assetNo, job.at), job.at);
      if (held) job.use({ ...held, value: { ...held.value, at: job.at } });
      else waiting.push(job);
    }
    return waiting.length > 0 ? this.batches.load(waiting) : undefined;
  }

  private async load(jobs: Job[]): Promise<void> {
    const byAsset = groupBy(jobs, (job) => job.assetNo);
    const wanted = [...byAsset].map(([no, ofAsset]) => ({
      no,
      current: ofAsset.some(({ at }) => !this.isPast(at)),
      moments: [...new Set(ofAsset.map(({ at }) => at))].filter((at) => this.isPast(at)),
      ...windowsWanted(ofAsset),
    }));
    await streamAssets(this.snapshot.sql, wanted, (facts) => this.serve(facts, byAsset.get(facts.no) ?? []));
  }

  private serve({ no, contents, current, past, windows }: AssetFacts, jobs: Job[]): void {
    this.snapshot.allowance.spend(0);
    const standing = { past: new StandingResults(past), current: new StandingResults(current) };
    const layoutAt = layoutsOf(contents);
    const byTime = [...groupBy(jobs, (job) => job.at)].sort(([a], [b]) => compare(a, b));
    for (const [at, jobsThen] of byTime) {
      const estate = this.snapshot.estateAt(at);
      const sheet: Sheet = {
        at,
        settings: estate.settings,
        layout: layoutAt(required(estate.asset(no), `asset number ${no}`), at),
        contents,
        results: standing[this.isPast(at) ? "past" : "current"].at(at),
      };
      const held = { value: sheet, from: at, until: lapseOf(sheet) };
      const isWanted = jobsThen.some(({ isCached }) => !isCached);
      if (isWanted && (at === this.snapshot.now || byTime.length <= TIMES_KEPT)) {
        this.snapshot.caches.sheets.set(this.keyOf(no, at), held, sizeOf(sheet));
      }
      const windowed = new Map<string, Held<Sheet>>();
      for (const { window, use } of jobsThen) {
        use(
          window ? remember(windowed, nameOfWindow(window), () => withWindow(held, window, windows)) : held,
        );
      }
    }
  }

  private isPast(at: Instant): boolean {
    return at < this.snapshot.directory.newestAt;
  }

  private keyOf(assetNo: number, at: Instant): string {
    return this.snapshot.stampOf(assetNo, this.snapshot.estateAt(at));
  }
}

function sizeOf({ contents, results }: Sheet): number {
  const versions = sum([...contents.attributes, ...contents.checks], (item) => item.versions.length);
  return versions * BYTES_OF_AN_ITEM + sum(results, (ofCheck) => ofCheck?.length ?? 0) * BYTES_OF_A_RESULT;
}
