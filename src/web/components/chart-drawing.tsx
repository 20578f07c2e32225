import type { ReactNode } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { compact, day, moment } from "../text/format.js";
import type { ChartProps } from "./chart.js";

const TICK = { fill: "var(--quiet)", fontSize: 12 };
const TOOLTIP = {
  background: "var(--surface)",
  border: "1px solid var(--line)",
  borderRadius: 8,
  fontSize: 13,
};

export function ChartDrawing({
  label,
  times,
  series,
  format,
  isPercentage,
  reference,
}: ChartProps): ReactNode {
  const rows = times.map((time, index) => ({
    time,
    values: series.map(({ values }) => values[index] ?? null),
  }));
  const lowest = Math.min(
    99,
    reference?.value ?? 100,
    ...series.flatMap(({ values }) => values.map((value) => value ?? 100)),
  );
  const domain = isPercentage ? [Math.max(0, 100 - Math.ceil((101 - lowest) / 20) * 20), 100] : undefined;
  return (
    <ResponsiveContainer initialDimension={{ width: 300, height: 200 }}>
      <ComposedChart data={rows} aria-label={label} margin={{ top: 8, right: 12, bottom: 0, left: 0 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="time"
          tickFormatter={day}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          minTickGap={32}
        />
        <YAxis
          domain={domain}
          tickFormatter={isPercentage ? undefined : compact}
          tick={TICK}
          tickLine={false}
          axisLine={false}
          width={44}
        />
        <Tooltip
          contentStyle={TOOLTIP}
          itemStyle={{ color: "var(--text)" }}
          cursor={{ stroke: "var(--line)" }}
          labelFormatter={(time) => moment(String(time))}
          formatter={(value) => format(Number(value))}
          isAnimationActive={false}
        />
        {reference && (
          <ReferenceLine
            y={reference.value}
            ifOverflow="extendDomain"
            stroke="var(--text)"
            strokeDasharray="2 4"
          />
        )}
        {series.map(({ name, tone, shape }, index) => {
          const shared = {
            name,
            dataKey: (row: (typeof rows)[number]) => row.values[index],
            isAnimationActive: false,
          };
          const colour = `var(--${tone}-solid)`;
          if (shape === "bar")
            return <Bar key={name} {...shared} stackId="all" fill={colour} maxBarSize={28} />;
          const isDashed = shape === "dashed";
          return (
            <Line
              key={name}
              {...shared}
              stroke={colour}
              strokeWidth={isDashed ? 1.5 : 2.25}
              strokeDasharray={isDashed ? "5 4" : undefined}
              dot={!isDashed && times.length <= 14 && { r: 2.5, fill: colour }}
            />
          );
        })}
      </ComposedChart>
    </ResponsiveContainer>
  );
}
