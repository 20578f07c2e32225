import { isInAsset, isWholeAsset, type Spot, spotOf, type Subject } from "../model/subjects.js";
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
    if (isInAsset(subject)) return this.member(this.spotThen(spotOf(subject)));
    if (subject.subjectKind === "PIPELINE") return planPipeline(this.plan, subject);
    const collection = subject.subjectKind === "ORGANIZATION" ? subject : this.plan.estate.group(subject.no);
    if (!collection || ("removed" in collection && collection.removed)) {
      return () => unscored(subject, "NOT_SCORABLE");
    }
    return this.plan.model.collection(this.plan, collection, (member) => this.member(member));
  }

  member(spot: Spot): Pending<Step> {
    return isWholeAsset(spot) ? this.propagation.planAsset(spot.asset) : this.plan.model.own(this.plan, spot);
  }

  /** What lies beneath a subject at the plan's time. */
  scopeOf(subject: Subject): readonly Spot[] {
    const { estate } = this.plan;
    if (isInAsset(subject)) return [this.spotThen(spotOf(subject))];
    if (subject.subjectKind === "PIPELINE") return [];
    return estate.membersOf(
      subject.subjectKind === "ORGANIZATION" ? subject : (estate.group(subject.no) ?? subject),
    );
  }

  private spotThen(spot: Spot): Spot {
    return { ...spot, asset: this.plan.estate.asset(spot.asset.no) ?? spot.asset };
  }
}
