import { compare, groupBy } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import type { ResultInput } from "../../model/input/run.js";
import type { AnyCheck, FileAsset } from "../checks-schema.js";
import { planTable } from "../plan.js";
import { scanTable } from "../scan-table.js";
import { attempt, CheckError, HIDDEN_ROWS, type Session, type Source } from "../source.js";
import { distinguisher, dotted, partsOf } from "../tables.js";
import { guessedChecks, NEARLY_ALL } from "./guesses.js";

export interface Suggestion extends Pick<FileAsset, "table" | "id" | "primaryKey"> {
  /** A draft comes with the reason why it is one. */
  checks: { check: AnyCheck; note?: string }[];
  /** Why it has no checks. */
  warning?: string;
}

/**
 * Proposes checks for each table of a schema, and tries them, so that the file scans without a failure.
 * `keepFailing` also keeps those that the first rows meet and many later ones do not.
 */
export async function suggest(
  source: Source,
  written: string | undefined,
  progress: (text: string) => void,
  keepFailing = false,
): Promise<Suggestion[]> {
  const [session, schemas] = await source.snapshot(
    async () => [await source.session(), await source.schemas()] as const,
  );
  const bare = written === undefined ? session.schema : partsOf(written).join(".");
  const found =
    schemas.find(({ schema }) => schema === bare) ??
    schemas.find(({ schema }) => fold(schema) === fold(bare));
  if (!found) {
    const others = schemas.length > 0 ? `; try ${schemas.map(({ schema }) => schema).join(", ")}` : "";
    throw InputError.at("--suggest", `names no schema with a table that this user may read${others}`);
  }

  const suggestions: Suggestion[] = [];
  const distinguish = distinguisher();
  for (const [index, name] of found.names.entries()) {
    const table = dotted(found.schema, name);
    progress(`Studying ${table}, table ${index + 1} of ${found.names.length}`);
    const own = distinguish(name);
    const id = own === name ? undefined : [session.database, found.schema, own].filter(Boolean).join(".");
    const suggested = await attempt(() => suggestFor(source, session, table, keepFailing));
    // A table that cannot be read stays in the file, so that each scan reports it.
    const unread = {
      checks: [{ check: { type: "row_count" as const, min: 1 }, note: "the table could not be read" }],
    };
    suggestions.push({ table, id, ...(suggested instanceof CheckError ? unread : suggested) });
  }
  return suggestions;
}

async function suggestFor(
  source: Source,
  session: Session,
  name: string,
  keepFailing: boolean,
): Promise<Omit<Suggestion, "table">> {
  const opened = await source.snapshot(() =>
    attempt(async () => source.rows(`SELECT 1 FROM ${(await source.findTable(name)).sql} LIMIT 0`)),
  );
  if (opened instanceof CheckError && opened.message.endsWith(HIDDEN_ROWS))
    return { checks: [], warning: opened.message };

  const { table, declared, plan } = await source.snapshot(async () => {
    const table = await source.findTable(name);
    const declared = await source.declaredChecks(table);
    const proposed: AnyCheck[] = [...declared, ...(await guessedChecks(source, table))];
    const byKey = groupBy(proposed, ({ column, key, type }) => JSON.stringify([column, fold(key ?? type)]));
    const positionOf = ({ type, column }: AnyCheck): number =>
      type === "freshness" ? -1 : table.columns.findIndex((one) => one.name === column);
    const checks = [...byKey.values()]
      .flatMap((alike) => alike.slice(0, 1))
      .sort((a, b) => compare(positionOf(a), positionOf(b)));
    return {
      table,
      declared,
      plan: await planTable(source, session, { table: name, profile: "none", checks }, () => name),
    };
  });

  // Rows that cannot be read count against every check, and say nothing of which ones suit the table.
  const readable = { ...plan, table: { ...table, unreadable: 0 } };
  const checks = (await scanTable(source, readable)).checks.flatMap(({ check, results: [result] }) => {
    const fault = result && faultOf(result);
    if (!fault) return { check };
    // A list of values is the one guess that the first rows did not bear out already.
    const heldAtFirst = check.type !== "accepted_values" && result.outcome !== "ERROR";
    const worthKeeping =
      fault.isSlight || (keepFailing && heldAtFirst) || declared.some((one) => one === check);
    return worthKeeping ? { check: { ...check, state: "DRAFT" as const }, note: fault.note } : [];
  });
  return { primaryKey: table.primaryKey.length > 0 ? table.primaryKey : undefined, checks };
}

function faultOf({
  outcome,
  message,
  passed,
  failed,
  miscast,
}: ResultInput): { note: string; isSlight: boolean } | undefined {
  if (message?.endsWith(HIDDEN_ROWS)) return { note: message, isSlight: false };
  // The database's message could quote a value.
  if (outcome === "ERROR") return { note: "could not be run", isSlight: false };
  if (outcome === "FAIL") return { note: message ?? "fails", isSlight: true };
  const bad = (failed ?? 0) + (miscast ?? 0);
  const all = bad + (passed ?? 0);
  if (bad === 0) return undefined;
  return { note: `fails on ${bad} of ${all} rows`, isSlight: 100 * (all - bad) >= NEARLY_ALL * all };
}
