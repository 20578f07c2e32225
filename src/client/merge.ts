type StoredObject = Record<string, unknown>;

/** As against a reference to an entity, a connection's pages or the value of a JSON scalar. */
function isStoredObject(value: unknown): value is StoredObject {
  return typeof value === "object" && value !== null && "__typename" in value;
}

function isPages(value: unknown): boolean {
  return typeof value === "object" && value !== null && "__pages" in value;
}

/**
 * Merges two answers for an object or list that has no id. While they agree it keeps the fields of both, so that views
 * can select different ones. Otherwise it keeps the new answer alone, so that a score's new value never gets its old band.
 */
export function mergeIfConsistent(existing: unknown, incoming: unknown, tolerance = 0): unknown {
  return agree(existing, incoming, tolerance) ? combine(existing, incoming) : incoming;
}

function agree(a: unknown, b: unknown, tolerance: number, isLatest = true): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, at) => agree(item, b[at], tolerance, at === a.length - 1));
  }
  if (isStoredObject(a) && isStoredObject(b)) {
    // A score of now, which a history also ends with, has a new `asOf` in each answer.
    const isCompared = (field: string): boolean => field in b && !(isLatest && field === "asOf");
    return Object.keys(a).every((field) => !isCompared(field) || agree(a[field], b[field], tolerance));
  }
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) <= tolerance;
  // Pages have been merged by their own policy.
  return isPages(b) || JSON.stringify(a) === JSON.stringify(b);
}

function combine(a: unknown, b: unknown): unknown {
  if (Array.isArray(a) && Array.isArray(b)) return b.map((item, at) => combine(a[at], item));
  if (!isStoredObject(a) || !isStoredObject(b)) return b;
  const incoming = Object.entries(b).map(([field, value]) => [field, combine(a[field], value)] as const);
  return { ...a, ...Object.fromEntries(incoming) };
}
