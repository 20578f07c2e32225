import { lazy, type ReactNode, Suspense } from "react";
import { Loading } from "./loaded.js";

export interface Series {
  name: string;
  /** One for each time. */
  values: (number | null)[];
  tone: "accent" | "quiet" | "good" | "poor";
  shape: "line" | "dashed" | "bar";
}

export interface ChartProps {
  /** What the chart shows, for those who cannot see it. */
  label: string;
  times: string[];
  series: Series[];
  format(value: number): string;
  /** The axis ends at 100, and starts a little under the lowest value. */
  isPercentage?: boolean;
  /** A level to compare with, such as a target or a baseline. */
  reference?: { name: string; value: number } | undefined;
}

// The chart library is larger than the rest of a page, whose figures should not wait for it.
const Drawing = lazy(async () => ({ default: (await import("./chart-drawing.js")).ChartDrawing }));

export function Chart(props: ChartProps): ReactNode {
  return (
    <figure className="chart">
      <div>
        <Suspense fallback={<Loading />}>
          <Drawing {...props} />
        </Suspense>
      </div>
      <figcaption>
        {props.series.map(({ name, tone, shape }) => (
          <span key={name}>
            <span className={`key ${tone} ${shape}-key`} aria-hidden /> {name}
          </span>
        ))}
        {props.reference && (
          <span>
            <span className="key dotted-key" aria-hidden /> {props.reference.name}{" "}
            {props.format(props.reference.value)}
          </span>
        )}
      </figcaption>
    </figure>
  );
}
