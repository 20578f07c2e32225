import type { Check } from "../model/subjects.js";
import { CHECK_ROLES } from "../model/vocabulary.js";
import type { CheckEdit } from "./quality-diff.js";

type Setting = string | null;
type IsWeaker = (before: Setting, after: Setting) => boolean;

const isSet: IsWeaker = (_, after) => after !== null;
const isAnyChange: IsWeaker = () => true;

/** A change that cannot be read counts as weaker. */
const allowsMore =
  (amountOf: (setting: Setting) => number): IsWeaker =>
  (before, after) =>
    !(amountOf(after) <= amountOf(before));

/** How many failures a condition such as `>= 10` lets through. */
function toleranceOf(condition: Setting): number {
  const [, operator, count] = /^\s*(>=|>|!=|<>)\s*(\d+)\s*$/.exec(condition ?? "!= 0") ?? [];
  if (operator?.startsWith(">")) return Number(count) - (operator === ">=" ? 1 : 0);
  return Number(count) === 0 ? 0 : NaN;
}

const MINUTES: Record<string, number> = { minute: 1, hour: 60, day: 1440 };

function minutesOf(age: Setting): number {
  const [count, period = ""] = age?.split(" ") ?? [Infinity, "minute"];
  return Number(count) * (MINUTES[period] ?? NaN);
}

/** The properties in which dbt's importer records what can change under one `unique_id`. */
const PROPERTIES: Record<string, IsWeaker> = {
  severity: (_, after) => after === "warn",
  error_if: allowsMore(toleranceOf),
  warn_if: allowsMore(toleranceOf),
  where: isSet,
  limit: isSet,
  fail_calc: isAnyChange,
  checksum: (before, after) => before !== null && after !== null,
  error_after: allowsMore(minutesOf),
  warn_after: allowsMore(minutesOf),
};

/** The changes that could make a check pass, or count for less, on the same data. */
export function editsOf(before: Check, after: Check, isRedefined: boolean): CheckEdit[] {
  const edits: CheckEdit[] = [];
  const add = (field: string, was: string | number, is: string | number): number =>
    edits.push({ field, before: String(was), after: String(is) });
  if (isRedefined) {
    const isRenamed = before.name !== after.name;
    edits.push({
      field: "definition",
      before: isRenamed ? before.name : null,
      after: isRenamed ? after.name : null,
    });
  }
  for (const field of ["threshold", "weight"] as const) {
    if (after[field] < before[field]) add(field, before[field], after[field]);
  }
  const [was, is] = [before.attribute?.weight ?? 0, after.attribute?.weight ?? 0];
  if (is < was) add("attribute weight", was, is);
  if (CHECK_ROLES.indexOf(after.role) > CHECK_ROLES.indexOf(before.role))
    add("role", before.role, after.role);
  if (before.state === "ACTIVE" && after.state !== "ACTIVE") add("state", before.state, after.state);
  return edits.concat(propertyEdits(before, after));
}

function propertyEdits(before: Check, after: Check): CheckEdit[] {
  const settings = Object.entries(PROPERTIES).map(([field, isWeaker]) => ({
    isWeaker,
    edit: { field, before: settingOf(before, field), after: settingOf(after, field) },
  }));
  // With none of them, nothing is known of how it was set up: it came by another way, or from an earlier version.
  if (settings.every(({ edit }) => edit.before === null)) return [];
  return settings.flatMap(({ isWeaker, edit }) =>
    edit.before !== edit.after && isWeaker(edit.before, edit.after) ? edit : [],
  );
}

function settingOf({ properties }: Check, name: string): Setting {
  const value = properties[name];
  return typeof value === "string" || typeof value === "number" ? String(value) : null;
}
