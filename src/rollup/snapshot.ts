import { Estate } from "../model/catalog/estate.js";
import { remember } from "../model/collections.js";
import type { Instant } from "../model/time.js";
import type { Directory } from "../store/directory.js";
import type { Sql } from "../store/sql.js";
import type { Transaction } from "../store/store.js";
import type { Allowance } from "./allowance.js";
import type { Caches } from "./cache.js";
import { Pipelines } from "./pipelines.js";
import { Sheets } from "./sheets.js";

/** The one state of the data, and the one "now", that a request sees. */
export class Snapshot {
  readonly sql: Sql;
  readonly directory: Directory;
  /** The later of the clock and the newest fact. */
  readonly now: Instant;
  /** The two loaders that scores are made from. */
  readonly sheets: Sheets = new Sheets(this);
  readonly pipelines: Pipelines = new Pipelines(this);
  private readonly estates = new Map<Instant, Estate>();

  constructor(
    { sql, directory }: Transaction,
    clockTime: Instant,
    readonly caches: Caches,
    readonly allowance: Allowance,
  ) {
    this.sql = sql;
    this.directory = directory;
    this.now = Math.max(clockTime, directory.newestAt);
  }

  estateAt(at: Instant): Estate {
    return remember(this.estates, at, () => new Estate(this.directory.catalog, at));
  }

  /** For cache keys. The present has one name, so that requests share it until a value lapses. */
  nameOfTime(at: Instant): string {
    return at === this.now ? "now" : String(at);
  }

  /** For cache keys: it changes with anything that an asset's sheet is made from. */
  stampOf(assetNo: number, { at, settingsRevision }: Estate): string {
    return `${assetNo} ${this.directory.revisions[assetNo]} ${settingsRevision} ${this.nameOfTime(at)}`;
  }
}
