import { compare } from "../../model/collections.js";
import type { Instant } from "../../model/time.js";
import { inOrderOfRuns, type Occurrence } from "../../store/queries/listings.js";
import type { OccurrenceQuery, Said } from "../../store/queries/occurrences.js";
import type { Statement } from "./source-values.js";

/** A place in the order in which statements take effect. */
export interface Moment {
  at: Instant;
  source: string;
  isFact: boolean;
  /** The key of a listing's run, or what a fact says. */
  tieBreak: string;
}

export function inOrderOfEffect(a: Moment, b: Moment): number {
  return (
    a.at - b.at ||
    compare(a.source, b.source) ||
    Number(a.isFact) - Number(b.isFact) ||
    compare(a.tieBreak, b.tieBreak)
  );
}

/** All the occurrences of a statement lie within these. */
interface Bounds {
  from: Instant;
  until: Instant;
  /** For a range of complete runs: its first, and the first of the next range. */
  first?: Occurrence;
  end?: Occurrence;
}

/** A statement with the times at which it was made, which are fetched as they are needed. */
export class RepeatedStatement {
  readonly until: Instant;
  /** Newest first. */
  private known: Occurrence[];
  /** The first time that has not been asked for. */
  private unread: Instant;
  private pageSize = 1;
  private readonly factText: string | undefined;

  constructor(
    readonly statement: Statement,
    readonly said: Said,
    private readonly bounds: Bounds,
  ) {
    this.until = bounds.until;
    this.unread = bounds.from;
    this.known = bounds.first ? [bounds.first] : [];
    this.factText = said.subject?.join();
  }

  nextAfter(moment: Moment): Moment | undefined {
    const { source } = this.statement;
    for (let next; (next = this.known.at(-1)); this.known.pop()) {
      const found = {
        at: next.at,
        source,
        isFact: this.factText !== undefined,
        tieBreak: this.factText ?? next.runKey,
      };
      if (inOrderOfEffect(found, moment) > 0) return found;
    }
    return undefined;
  }

  mustAsk(moment: Moment): boolean {
    return !this.nextAfter(moment) && Math.max(this.unread, moment.at) <= this.until;
  }

  queryFrom(at: Instant): OccurrenceQuery {
    return { ...this.said, from: Math.max(this.unread, at), until: this.until, times: this.pageSize };
  }

  learn(found: Occurrence[]): void {
    const { first, end } = this.bounds;
    const last = found.length < this.pageSize ? undefined : found.at(-1);
    this.unread = (last?.at ?? this.until) + 1;
    // Two sources that disagree change an item with every run, and would otherwise take a statement for each.
    this.pageSize *= 2;
    this.known = found
      .filter((run) => (!first || inOrderOfRuns(run, first) >= 0) && (!end || inOrderOfRuns(run, end) < 0))
      .reverse();
  }
}
