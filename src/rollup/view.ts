import type { Estate } from "../model/catalog/estate.js";
import { lazy } from "../model/collections.js";
import { Results } from "./results.js";
import { Runs } from "./runs.js";
import { Scores } from "./scores.js";
import { Sheets } from "./sheets.js";
import type { Snapshot } from "./snapshot.js";
import { Subjects } from "./subjects.js";

/** All that one request can read, over one snapshot. */
export class View {
  /** The catalog as it is now: groups, members and lineage. */
  readonly estate: Estate;
  readonly sheets: Sheets;
  readonly subjects: Subjects;
  readonly scores: Scores;
  private readonly lazyResults = lazy(() => new Results(this.snapshot.sql, this.sheets));
  private readonly lazyRuns = lazy(() => new Runs(this.snapshot.sql));

  constructor(readonly snapshot: Snapshot) {
    this.estate = snapshot.estateAt(snapshot.now);
    this.sheets = new Sheets(snapshot);
    this.subjects = new Subjects(this.estate, this.sheets);
    this.scores = new Scores(snapshot, this.sheets);
  }

  get results(): Results {
    return this.lazyResults();
  }

  get runs(): Runs {
    return this.lazyRuns();
  }
}
