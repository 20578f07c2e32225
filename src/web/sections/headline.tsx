import type { ReactNode } from "react";
import type { SubjectRef } from "../api/subject.js";
import { Card } from "../components/card.js";
import { Link } from "../components/link.js";
import { Bar, largestGapOf, ratingOf } from "../components/score.js";
import type { HeadlineFragment } from "../generated/operations.js";
import * as format from "../text/format.js";

/** A subject's score, how much of it is verified, and whether it meets its target. */
export function Headline({
  subject,
  score,
  children,
}: {
  subject: SubjectRef;
  score: HeadlineFragment | null;
  children?: ReactNode;
}): ReactNode {
  const { tone, mark, word } = ratingOf(score);
  const { confidence, target, evidence } = score ?? {};
  const gaps = { page: "gaps", ...(subject.kind !== "ORGANIZATION" && subject) };
  return (
    <Card title="Score" span={1}>
      <p className={`headline ${tone}`}>
        <strong>{format.score(score?.value)}</strong>
        <span className={`badge ${tone}`}>
          <span aria-hidden className="mark">
            {mark}
          </span>
          {word}
        </span>
      </p>
      {score?.status === "PROPAGATED" && (
        <p className="quiet">It has no checks, and takes this from the assets upstream.</p>
      )}
      <dl className="measures">
        {confidence && (
          <div>
            <dt>Confidence</dt>
            <dd>
              <strong>{format.percent(confidence.value)}</strong>
              <Bar value={confidence.value} tone={confidence.low ? "unverified" : "accent"} />
              <span className="sub">
                {largestGapOf(score) ? (
                  <>
                    Largest gap: <bdi>{largestGapOf(score)}</bdi>. <Link to={gaps}>All&nbsp;gaps</Link>
                  </>
                ) : (
                  "Every check has a recent result."
                )}
              </span>
            </dd>
          </div>
        )}
        {target && (
          <div>
            <dt>Target</dt>
            <dd>
              <strong>{format.number(target.value)}</strong>
              <span className={target.met ? "good-text" : "poor-text"}>
                {target.met ? "✓ Met" : `✕ ${whyMissed(score?.value, target.value)}`}
              </span>
            </dd>
          </div>
        )}
        {evidence && evidence.checks > 0 && (
          <div>
            <dt>Checks</dt>
            <dd>
              <strong>
                {evidence.failingChecks > 0 ? format.number(evidence.failingChecks) : "None"} failing
              </strong>
              <span className="quiet">of {format.number(evidence.checks)}</span>
              <OutsideTheScore
                uncounted={evidence.failingUncounted}
                muted={confidence?.muted.totalCount ?? 0}
              />
            </dd>
          </div>
        )}
      </dl>
      {children}
    </Card>
  );
}

function whyMissed(value: number | null | undefined, target: number): string {
  if (value == null) return "Missed, with no score";
  return value < target ? `Missed by ${format.points(target - value)}` : "Not met, as it is unverified";
}

function OutsideTheScore({ uncounted, muted }: { uncounted: number; muted: number }): ReactNode {
  const parts = [
    uncounted > 0 &&
      `${format.number(uncounted)} failing ${uncounted === 1 ? "monitor or build" : "monitors or builds"}`,
    muted > 0 && format.count(muted, "muted check"),
  ].filter(Boolean);
  return parts.length > 0 && <span className="sub">Outside this score: {parts.join(" and ")}.</span>;
}
