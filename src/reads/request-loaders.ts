import type { CatalogAsOf } from "../model/catalog/catalog-as-of.js";
import { lazy } from "../model/collections.js";
import type { Subject } from "../model/subjects.js";
import type { Instant } from "../model/time.js";
import { Alerts } from "./alerts.js";
import { Audit } from "./audit.js";
import { CheckDetails } from "./check-details.js";
import { Explanations } from "./explanations.js";
import { Confidences } from "../rollup/confidences.js";
import { History } from "../rollup/history.js";
import { IssueActivity } from "./issue-activity.js";
import { Issues } from "./issues.js";
import type { Pipelines } from "../loading/pipelines.js";
import { Profiles } from "./profiles.js";
import { Results } from "./results.js";
import { Runs } from "./runs.js";
import { Scores } from "../rollup/scores.js";
import { search, type SearchQuery } from "./search.js";
import type { AssetSnapshots } from "../loading/asset-snapshots.js";
import type { DatabaseSnapshot } from "../loading/database-snapshot.js";
import { Subjects } from "../loading/subjects.js";

/** All that one request can read, over one snapshot. */
export class RequestLoaders {
  /** The catalog as it is now: groups, members and lineage. */
  readonly catalog: CatalogAsOf;
  readonly assetSnapshots: AssetSnapshots;
  readonly pipelines: Pipelines;
  readonly subjects: Subjects;
  readonly scores: Scores;
  private readonly lazyResults = lazy(() => new Results(this.snapshot.sql, this.assetSnapshots));
  private readonly lazyIssues = lazy(() => new Issues(this));
  private readonly lazyExplanations = lazy(() => new Explanations(this.snapshot, this.results));
  private readonly lazyHistory = lazy(() => new History(this.snapshot, this.scores, this.subjects));
  private readonly lazyConfidences = lazy(() => new Confidences(this.snapshot));
  private readonly lazyIssueActivity = lazy(() => new IssueActivity(this.snapshot.sql, this.snapshot.now));
  private readonly lazyProfiles = lazy(() => new Profiles(this.snapshot.sql));
  private readonly lazyCheckDetails = lazy(() => new CheckDetails(this.snapshot.sql));
  private readonly lazyRuns = lazy(() => new Runs(this.snapshot.sql));
  private readonly lazyAudit = lazy(() => new Audit(this.snapshot, this.subjects));
  private readonly lazyAlerts = lazy(() => new Alerts(this.snapshot.sql, this.catalog, this.assetSnapshots));

  constructor(readonly snapshot: DatabaseSnapshot) {
    this.catalog = snapshot.catalogAt(snapshot.now);
    this.assetSnapshots = snapshot.assetSnapshots;
    this.pipelines = snapshot.pipelines;
    this.subjects = new Subjects(this.catalog, this.assetSnapshots, snapshot.sql);
    this.scores = new Scores(snapshot);
  }

  get results(): Results {
    return this.lazyResults();
  }

  get issues(): Issues {
    return this.lazyIssues();
  }

  get issueActivity(): IssueActivity {
    return this.lazyIssueActivity();
  }

  get explanations(): Explanations {
    return this.lazyExplanations();
  }

  get history(): History {
    return this.lazyHistory();
  }

  get confidences(): Confidences {
    return this.lazyConfidences();
  }

  get audit(): Audit {
    return this.lazyAudit();
  }

  get alerts(): Alerts {
    return this.lazyAlerts();
  }

  get profiles(): Profiles {
    return this.lazyProfiles();
  }

  get checkDetails(): CheckDetails {
    return this.lazyCheckDetails();
  }

  get runs(): Runs {
    return this.lazyRuns();
  }

  /** The default is now. */
  catalogAt(asOf: Instant | undefined): CatalogAsOf {
    return this.snapshot.catalogAt(asOf ?? this.snapshot.now);
  }

  search(query: SearchQuery): Promise<Subject[]> {
    return search(this.snapshot.sql, this.catalog, query);
  }
}
