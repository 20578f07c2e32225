import type { Head } from "./details.js";
import type { Styler } from "./style.js";

export function columns(...cells: string[]): string {
  return cells.map((cell) => cell.padStart("-100.00".length)).join(" ");
}

/** The line that ends a list which was cut short. */
export function rest(
  { totalCount, nodes }: Head<unknown>,
  styled: Styler,
  indent: string,
  advice = "",
): string[] {
  const hidden = totalCount - nodes.length;
  return hidden > 0 ? [indent + styled("dim", `and ${hidden} more${advice}`)] : [];
}
