import type { Contents } from "../../model/catalog/entry.js";
import type { Sql } from "../sql.js";

/** Runs of letters and digits, which read the same in an id, in JSON and in a pattern. */
const WORD = /[\p{L}\p{N}]{1,64}/gu;
/** Spelled otherwise in storage: an id's escapes, and the lower case of a dotted capital I. */
const UNSTORED = /%\d{0,2}|i\u0307/g;
const WORDS_USED = 8;

/** Hands over each asset whose attributes or checks may contain `folded`, and some whose do not. */
export function streamCandidates(
  sql: Sql,
  folded: string,
  use: (candidate: { no: number; contents: Contents }) => void,
): Promise<void> {
  const words = folded.replace(UNSTORED, " ").match(WORD) ?? [];
  return sql.each(
    "SELECT no, contents FROM asset JOIN asset_read_model USING (no) WHERE (id || contents::text) ~ ALL ($1::text[])",
    [words.slice(0, WORDS_USED).map((word) => word.replace(/./gu, inEitherCase))],
    use,
  );
}

/** Spelled out, because what PostgreSQL knows of letter case depends on the database's locale. */
function inEitherCase(letter: string): string {
  const upper = letter.toUpperCase();
  return upper.length === letter.length ? `[${letter}${upper}]` : ".";
}
