import { z } from "zod";
import { InputError } from "../model/errors.js";
import { instant } from "../model/input/fields.js";
import { problemsOf } from "../model/input/problems.js";
import type { Instant } from "../model/time.js";

export function parseEffectiveAt(effectiveAt: string | undefined): Instant | undefined {
  const parsed = z.object({ effectiveAt: instant.optional() }).safeParse({ effectiveAt });
  if (!parsed.success) throw new InputError(problemsOf(parsed.error));
  return parsed.data.effectiveAt;
}
