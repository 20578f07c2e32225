import { isInAsset, isWholeAsset, type SubjectPath, subjectPathOf, type Subject } from "../model/subjects.js";
import { planPipeline } from "./pipeline/score.js";
import type { Pending, Plan } from "./plan.js";
import { Propagation } from "./propagation.js";
import { type Step, unscored } from "./step.js";

/** Plans the scores of any subjects under one model, time and dimension. */
export class SubjectPlanner {
  private readonly propagation: Propagation;

  constructor(readonly plan: Plan) {
    this.propagation = new Propagation(plan);
  }

  /** The subject may be as it is today; it is scored as it was at the plan's time. */
  subject(subject: Subject): Pending<Step> {
    if (isInAsset(subject)) return this.member(this.pathThen(subjectPathOf(subject)));
    if (subject.subjectKind === "PIPELINE") return planPipeline(this.plan, subject);
    const collection = subject.subjectKind === "ORGANIZATION" ? subject : this.plan.catalog.group(subject.no);
    if (!collection || ("removed" in collection && collection.removed)) {
      return () => unscored(subject, "NOT_SCORABLE");
    }
    return this.plan.model.collection(this.plan, collection, (member) => this.member(member));
  }

  member(path: SubjectPath): Pending<Step> {
    return isWholeAsset(path) ? this.propagation.planAsset(path.asset) : this.plan.model.own(this.plan, path);
  }

  /** What lies beneath a subject at the plan's time. */
  scopeOf(subject: Subject): readonly SubjectPath[] {
    const { catalog } = this.plan;
    if (isInAsset(subject)) return [this.pathThen(subjectPathOf(subject))];
    if (subject.subjectKind === "PIPELINE") return [];
    return catalog.membersOf(
      subject.subjectKind === "ORGANIZATION" ? subject : (catalog.group(subject.no) ?? subject),
    );
  }

  private pathThen(path: SubjectPath): SubjectPath {
    return { ...path, asset: this.plan.catalog.asset(path.asset.no) ?? path.asset };
  }
}
