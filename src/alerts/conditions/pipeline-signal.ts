import { reaches } from "../../scoring/bands.js";
import { labelOfLeaf } from "../../scoring/explain/labels.js";
import { freshnessSinceLastRun, signalsOf } from "../../scoring/pipeline/signals.js";
import { figure, firstFew, inline, nameOf } from "../wording.js";
import { type Condition, thresholdOf } from "./condition.js";

/** An ACTIVE signal scores under the threshold. */
export const pipelineSignal: Condition = {
  async find(target, { loaders }) {
    const { subject } = target;
    const threshold = thresholdOf(target);
    if (subject.subjectKind !== "PIPELINE") return [];
    const { now } = loaders.snapshot;
    const runs = await loaders.pipelines.recentRuns(subject, now);
    const low = signalsOf(subject, runs, now)
      .flatMap(({ kind, state, value }) => (state === "ACTIVE" && value !== null ? { kind, value } : []))
      .filter(({ value }) => !reaches(value, threshold))
      .sort((a, b) => a.value - b.value);
    if (low.length === 0) return [];
    const summary = `${nameOf(subject, loaders)} has ${low.length === 1 ? "a signal" : `${low.length} signals`} below ${threshold}.`;
    const details = low.map(
      ({ kind, value }) =>
        `${inline(labelOfLeaf({ subject, aspect: kind }, loaders.catalog.history))} scores ${figure(value)}`,
    );
    // A long gap between the last two runs lowers FRESHNESS too, and a back-fill can bring that about.
    const isOverdue =
      low.some(({ kind }) => kind === "FRESHNESS") &&
      !reaches(freshnessSinceLastRun(subject, runs, now), threshold);
    return [{ ignoresBackfill: isOverdue, describeStart: () => ({ summary, details: firstFew(details) }) }];
  },

  describeEnd: (target, { loaders }) => ({
    summary: `${nameOf(target.subject, loaders)} no longer has a signal below ${thresholdOf(target)}.`,
  }),
};
