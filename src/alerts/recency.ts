import { checksIn } from "../model/catalog/layout.js";
import { isPresent, lazy } from "../model/collections.js";
import type { Pipeline, SubjectPath } from "../model/subjects.js";
import { BEGINNING, type Instant } from "../model/time.js";
import { Evaluation } from "../rollup/evaluation.js";
import { arrivalsAfter } from "../store/queries/arrivals.js";
import type { Finding } from "./conditions/condition.js";
import type { Facts } from "./facts.js";
import { pathsBeneath, type Watch } from "./watches.js";

type Source = SubjectPath | Pipeline;

/**
 * Tells new facts from back-filled ones, among the runs that were sent since the cursor. Each asset of a group is
 * judged by its own newest result, so that a tool which reports late is not silenced by another asset's.
 */
export class Recency {
  private readonly writes: number;
  private readonly arrivals = lazy(() =>
    arrivalsAfter(this.facts.loaders.snapshot.sql, this.facts.cursor.revision),
  );

  constructor(private readonly facts: Facts) {
    this.writes = facts.loaders.snapshot.catalogIndex.revision - facts.cursor.revision;
  }

  /** Whether nothing but old facts can have brought a finding about. */
  async isBackfilled(watch: Watch, finding: Finding): Promise<boolean> {
    if (finding.isOverdue || this.writes === 0 || (await this.arrivals()).count < this.writes) return false;
    const areNew = await this.judgeSent(watch, finding);
    return areNew.length > 0 && !areNew.includes(true);
  }

  /** Whether something that is not old now stands behind a finding. */
  async isRenewed(watch: Watch, finding: Finding): Promise<boolean> {
    if (finding.isOverdue || watch.rule.revision > this.facts.cursor.revision) return true;
    return this.writes > 0 && (await this.judgeSent(watch, finding)).includes(true);
  }

  /** For each source that was sent facts, whether they reach its newest. */
  private async judgeSent(watch: Watch, finding: Finding): Promise<boolean[]> {
    const { newest } = await this.arrivals();
    const sent = this.sourcesOf(watch, finding).flatMap((source) => {
      const at = newest.get("asset" in source ? source.asset.no : source.no);
      return at === undefined ? [] : { source, at };
    });
    return Promise.all(sent.map(async ({ source, at }) => at >= (await this.newestOf(source))));
  }

  private sourcesOf({ rule, subject }: Watch, { issue }: Finding): readonly Source[] {
    const { catalog, snapshot, scores } = this.facts.loaders;
    const wholeAssets = (numbers: number[]): SubjectPath[] =>
      numbers
        .map((no) => catalog.asset(no))
        .filter(isPresent)
        .map((asset) => ({ asset }));
    if (subject.subjectKind === "PIPELINE") return [subject];
    if (subject.subjectKind !== "ATTRIBUTE" && subject.subjectKind !== "CHECK") {
      if (issue) return wholeAssets([issue.assetNo]);
      if (rule.model) {
        // A score may come from lineage.
        const evaluation = new Evaluation(snapshot, scores.optionsOf({ model: rule.model }));
        return wholeAssets(evaluation.assetsReadBy((planner) => planner.subject(subject)));
      }
    }
    return pathsBeneath(subject, catalog);
  }

  private async newestOf(source: Source): Promise<Instant> {
    const { pipelines, assetSnapshots, catalog } = this.facts.loaders;
    if (!("asset" in source))
      return (await pipelines.recentRuns(source, catalog.at)).at(-1)?.finishedAt ?? BEGINNING;
    const { layout, results } = await assetSnapshots.at(source.asset.no, catalog.at);
    const times = checksIn(layout, source).map(({ no }) => results[no]?.at(-1)?.at ?? BEGINNING);
    return times.reduce((newest, at) => Math.max(newest, at), BEGINNING);
  }
}
