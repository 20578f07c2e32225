import type { ReactNode } from "react";
import { setParams, useAddress } from "../state/address.js";
import { number } from "../text/format.js";
import { Empty } from "./card.js";

export interface Column<Row> {
  title: string;
  /** Shown in place of the title, which screen readers still get. */
  head?: ReactNode;
  cell(row: Row): ReactNode;
  /** `figure` is aligned right, `wide` takes the spare width, and `optional` is left out on a phone. */
  style?: "figure" | "wide" | "optional" | "figure optional" | "narrow";
  sort?: "ascending" | "descending" | undefined;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: (Column<NoInfer<Row>> | false)[];
  keyOf?(row: NoInfer<Row>): string;
  empty: ReactNode;
}

export function Table<Row>({ label, rows, columns, keyOf, empty }: Props<Row>): ReactNode {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="scroll" tabIndex={0} role="group" aria-label={label}>
      <table>
        <thead>
          <tr>
            {shown.map(({ title, head, style, sort }) => (
              <th key={title} scope="col" className={style} aria-sort={sort}>
                {head ?? title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {shown.map(({ title, cell, style }) => (
                <td key={title} className={style}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const MAX_ROWS = 1000;

/** How many rows a list asks for. It is in the address, and is never more than a page can show. */
export function useRows(least: number, param = "rows"): number {
  const wanted = Math.floor(Number(useAddress().get(param)));
  return Math.min(MAX_ROWS, Math.max(least, wanted || 0));
}

export function More({
  shown,
  total,
  param = "rows",
}: {
  shown: number;
  total: number;
  param?: string;
}): ReactNode {
  if (shown >= total) return null;
  return (
    <p className="more quiet">
      {number(shown)} of {number(total)}
      {shown < MAX_ROWS ? (
        <button onClick={() => setParams({ [param]: String(shown * 2) })}>Show more</button>
      ) : (
        ". Search or filter to reach the rest."
      )}
    </p>
  );
}
