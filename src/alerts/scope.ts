import type { AlertRule } from "../model/catalog/alert-rule.js";
import { distinct, isPresent, lazy, reachable } from "../model/collections.js";
import { isInAsset } from "../model/subjects.js";
import type { RequestLoaders } from "../reads/request-loaders.js";
import type { Cursor } from "../store/queries/alert-writes.js";
import { pathsBeneath, type RuleTarget } from "./targets.js";

/** Says which rule targets may have another verdict than at the last evaluation, so that the rest can be skipped. */
export class Scope {
  /** Whether a rule, a subject or a group's members may have come or gone. */
  readonly catalogChanged: boolean;
  private readonly changed: number[];
  /** A group, a definition or the settings changed, which may bear on any score. */
  private readonly everythingChanged: boolean;

  /** The assets that changed, those that their checks read, and all that may take a score from either. */
  private readonly touched = lazy(() => {
    const { catalog } = this.loaders;
    const read = this.changed.flatMap((no) => [no, ...(catalog.history.entry(no)?.head.reads ?? [])]);
    const assets = distinct(read).map((no) => catalog.asset(no));
    const reached = reachable(assets.filter(isPresent), (asset) => catalog.downstreamOf(asset));
    return new Set([...reached].map(({ no }) => no));
  });

  constructor(
    private readonly loaders: RequestLoaders,
    private readonly cursor: Cursor,
    /** Rules are judged whether or not anything was written, since the clock alone ages results and ends mutes. */
    private readonly isSweep: boolean,
  ) {
    const { revision, revisions, history } = loaders.snapshot.catalogIndex;
    this.changed =
      revision > cursor.revision ? revisions.flatMap((at, no) => (at > cursor.revision ? no : [])) : [];
    const redescribed = this.changed
      .map((no) => history.entry(no))
      .filter(isPresent)
      .filter((entry) => entry.revision > cursor.revision);
    this.catalogChanged = redescribed.length > 0;
    this.everythingChanged = redescribed.some(
      ({ kind }) => !["ASSET", "PIPELINE", "ALERT_RULE"].includes(kind),
    );
  }

  /** False only if none of the rule's targets needs evaluating. */
  concerns(rule: AlertRule): boolean {
    return this.changed.length > 0 || this.isDueByClock(rule);
  }

  isDue({ rule, subject }: RuleTarget): boolean {
    if (this.everythingChanged || rule.revision > this.cursor.revision || this.isDueByClock(rule))
      return true;
    // An asset that left a group is no longer among its members, so looking at those would miss the change.
    if (this.catalogChanged && !isInAsset(subject)) return true;
    return pathsBeneath(subject, this.loaders.catalog).some(({ asset }) => this.touched().has(asset.no));
  }

  /** A pipeline can be late at any moment, and its runs are in the cache. */
  private isDueByClock({ condition, subject }: AlertRule): boolean {
    return condition === "PIPELINE_SIGNAL" || subject.kind === "PIPELINE" || this.isSweep;
  }
}
