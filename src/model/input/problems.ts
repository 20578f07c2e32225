import { z } from "zod";
import type { Problem } from "../errors.js";

export function problemsOf(error: z.ZodError): Problem[] {
  return error.issues.map(({ path, message }) => ({ path: z.core.toDotPath(path), message }));
}
