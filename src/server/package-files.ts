import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const MANIFEST = "assay-subgraph/package.json";

export const VERSION = (require(MANIFEST) as { version: string }).version;

/** The same path whether this runs from the sources or from dist. */
export function packageFile(path: string): string {
  return join(dirname(require.resolve(MANIFEST)), path);
}
