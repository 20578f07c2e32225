import { createHash } from "node:crypto";

const SEED = "assay demo";

/**
 * A figure that strays from the usual one by up to a fraction of it. How far depends on the label alone, so adding
 * a check to the demo moves no other check's figures.
 */
export function around(usual: number, fraction: number, label: string): number {
  const jitter = createHash("sha256").update(`${SEED} ${label}`).digest().readInt32BE() / 2 ** 31;
  return usual * (1 + fraction * jitter);
}
