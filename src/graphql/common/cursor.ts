import { InputError } from "../../model/errors.js";
import { text } from "../../model/input/fields.js";
import type { Order } from "../../reads/lists/list.js";
import type { SortKey } from "../../store/queries/keyset.js";

const FITS = {
  string: (part: unknown): boolean => text.safeParse(part).success,
  number: Number.isSafeInteger,
  float: Number.isFinite,
};

/** A cursor holds its item's sort key, not its index, so it keeps its place while the list changes. */
export function cursorOf<Item>(order: Order<Item>, item: Item): string {
  return Buffer.from(JSON.stringify([order.name, ...order.keyOf(item)])).toString("base64url");
}

export function parseCursor<Item>(
  { name, keyShape }: Order<Item>,
  cursor: string,
  argument: "after" | "before" = "after",
): SortKey {
  const [orderName, ...key] = partsOf(cursor);
  const fits = key.length === keyShape.length && keyShape.every((type, part) => FITS[type](key[part]));
  if (orderName === name && fits) return key as SortKey;
  const source = argument === "after" ? "endCursor" : "startCursor";
  throw InputError.at(
    argument,
    `is not a cursor of this list in this order; send a page's ${source} unchanged`,
  );
}

function partsOf(cursor: string): unknown[] {
  try {
    const parts: unknown = JSON.parse(Buffer.from(cursor, "base64url").toString());
    return Array.isArray(parts) ? parts : [];
  } catch {
    return [];
  }
}
