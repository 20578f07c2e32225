import { reaches } from "../../scoring/bands.js";
import { labelOfLeaf } from "../../scoring/explain/labels.js";
import { figure, firstFew, inline, nameOf } from "../wording.js";
import { type Condition, thresholdOf } from "./condition.js";

/** An ACTIVE signal scores under the threshold. */
export const pipelineSignal: Condition = {
  async find(watch, { view }) {
    const { subject } = watch;
    const threshold = thresholdOf(watch);
    const signals = subject.subjectKind === "PIPELINE" ? await view.pipelines.signalsOf(subject) : [];
    const low = signals
      .flatMap(({ kind, state, value }) => (state === "ACTIVE" && value !== null ? { kind, value } : []))
      .filter(({ value }) => !reaches(value, threshold))
      .sort((a, b) => a.value - b.value);
    if (low.length === 0) return [];
    const summary = `${nameOf(subject)} has ${low.length === 1 ? "a signal" : `${low.length} signals`} below ${threshold}.`;
    const details = low.map(
      ({ kind, value }) => `${inline(labelOfLeaf({ subject, aspect: kind }))} scores ${figure(value)}`,
    );
    const isOverdue = low.some(({ kind }) => kind === "FRESHNESS");
    return [{ isOverdue, tell: () => ({ summary, details: firstFew(details) }) }];
  },

  tellEnd: (watch) => ({
    summary: `${nameOf(watch.subject)} no longer has a signal below ${thresholdOf(watch)}.`,
  }),
};
