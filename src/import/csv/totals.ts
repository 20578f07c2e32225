import type { Cursor } from "./cursor.js";

const LABELS =
  `(?:grand |sub-? ?)?totals?|sum|overall|all checks|average|summe|gesamt(?:summe|ergebnis)?|insgesamt
  |zwischensumme|(?:sous-)?total g[eé]n[eé]ral|sous-total|somme|totale|totales|total geral|suma|soma|(?:eind)?totaal
  |totalt|summa|i alt|yhteensä|razem|celkem|toplam|итого|всего|合計|合计|总计|総計|합계`.replace(/\n */g, "");
const LABEL = new RegExp(`^(?:${LABELS}) ?:?$`, "iu");
const WITH_LABEL = new RegExp(`^(?:${LABELS})[ :(]| (?:${LABELS}):?$`, "iu");
const MARKS = /[.,]\d\d?$|\D/g;
const SUMMED = ["passed", "failed", "total"] as const;

export function isTotalsLabel(text: string): boolean {
  return LABEL.test(text);
}

interface Sums {
  rows: number;
  counts: number[];
}

/** Tells a row of totals from a check. A check can be called "sum" too, so the counts have a say. */
export class Totals {
  readonly #all = noSums();
  #section = noSums();

  constructor(private readonly row: Cursor) {}

  /** Must see each row once, in order. */
  isTotals(): boolean {
    // Without its marks, a count adds up whichever way the file sets off thousands.
    const counts = SUMMED.map((field) => Number(this.row.cell(field).replace(MARKS, "")));
    if (this.#judge(counts)) {
      this.#section = noSums();
      return true;
    }
    for (const sums of [this.#all, this.#section]) {
      sums.rows++;
      counts.forEach((count, index) => (sums.counts[index] = count + (sums.counts[index] ?? 0)));
    }
    return false;
  }

  #judge(counts: number[]): boolean {
    const { row } = this;
    const check = row.cell("check");
    const addsUp = (rows: number): boolean =>
      counts.some(Boolean) &&
      [this.#all, this.#section].some(
        (sums) => sums.rows >= rows && counts.every((count, index) => count === sums.counts[index]),
      );
    if (check === "") {
      return addsUp(2) || (row.cell("outcome") === "" && row.cells.some((cell) => isTotalsLabel(cell)));
    }
    if (row.cell("attribute") !== "") return false;
    const sameAsAbove =
      "has the sum of the counts above it, and is read as a check; if it is a total, remove it";
    if (!isTotalsLabel(check)) {
      if (!addsUp(2)) return false;
      if (WITH_LABEL.test(check)) return true;
      if (counts.filter(Boolean).length > 1) row.warnOnce(sameAsAbove, "check");
      return false;
    }
    const hasOutcome = row.cell("outcome") !== "";
    if (addsUp(hasOutcome ? 2 : 1)) return true;
    if (row.header.columns.asset !== undefined)
      return row.cell("asset") === "" || isTotalsLabel(row.cell("asset"));
    return !hasOutcome;
  }
}

function noSums(): Sums {
  return { rows: 0, counts: [] };
}
