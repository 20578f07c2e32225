import { z } from "zod";
import type { Locate } from "../../import/places.js";
import type { CheckIdentity, FileCheck } from "../checks-schema.js";
import type { Part } from "./document.js";
import type { Limit } from "./limits.js";

/** What a contract asks of a check, beyond the fields that a checks file has. */
export interface Terms {
  /** What the metric must be. Without them, no row may fail. */
  limits?: Limit[];
  unit?: "rows" | "percent";
  /** A broken limit gives WARN, not FAIL. */
  warns?: boolean;
  description?: string;
  /** For `not_null`: the values that count as null. */
  missingValues?: string[];
  /** For `not_null` on a key: it applies only where the object around the key is there. */
  whereParentExists?: boolean;
  /** For `accepted_values`: they must match this too. */
  pattern?: string;
  /** For `range`: its one bound is itself outside. */
  exclusive?: boolean;
  /** For `precision`. */
  multipleOf?: string;
  /** For `data_type`: the types that no cast decides. */
  logicalType?: "array" | "object";
  /** For `schema`: the columns that must hold text. */
  strings?: string[];
}

export interface Subject {
  column?: string;
  path?: string;
}

type OwnCheck = CheckIdentity & ({ type: "sql"; query: string } | { type: "unsupported"; reason: string });

export type ContractCheck = (FileCheck | OwnCheck) & Subject & { terms: Terms };

/** A check before it has a key that is its alone. */
export type Draft = (FileCheck | OwnCheck) & Subject & { terms?: Terms; locate: Locate };

export function unsupported(key: string, reason: string, locate: Locate): Draft {
  return { type: "unsupported", key, reason, locate };
}

/** Any such field may be a promise, or a misspelt one. */
export function unreadFields({ unread, locate }: Part<unknown>): Draft[] {
  return unread.map((path) =>
    unsupported(String(path.at(-1)).trim() || "field", unreadField(path), () => locate(path)),
  );
}

export function unreadField(path: readonly PropertyKey[]): string {
  return `Assay does not check the field ${z.core.toDotPath(path)}`;
}
