import { InputError, type Problem } from "../../model/errors.js";
import type { ImportOptions } from "../format.js";
import { placeIn } from "../places.js";
import { bareName, type Field } from "./columns.js";
import type { Header } from "./table.js";

const RESULT_FIELDS: readonly Field[] = ["outcome", "passed", "failed", "passRate", "failRate", "value"];

export const SCAN_ADVICE =
  "If the file holds data and not check results, score it with assay scan --from <file>";

/** Refuses a header whose rows could not be results. Returns a warning that lists the columns not used. */
export function checkHeader(
  file: string,
  { names, columns, line }: Header,
  options: ImportOptions,
): Problem[] {
  const path = placeIn(file, [], line);
  const used = Object.values(columns);
  const unused = names.filter((name, index) => name !== "" && !used.includes(index)).join(", ");
  const refuse = (message: string, advice?: string): never => {
    throw InputError.at(
      path,
      [message, unused && `Columns not used: ${unused}`, advice].filter(Boolean).join(". "),
    );
  };

  for (const [field, name] of Object.entries(options.map ?? {})) {
    if (name !== "" && !(field in columns)) refuse(`has no column "${name}", which --map names`);
  }
  if (columns.check === undefined)
    refuse("has no column of check names; name it with --map check=<column>", SCAN_ADVICE);
  if (!RESULT_FIELDS.some((field) => field in columns)) {
    refuse(
      "has no column that says how a check went; name it with --map failed=<column>, " +
        "--map passed=<column> or --map outcome=<column>",
      SCAN_ADVICE,
    );
  }
  if (columns.asset === undefined && !options.asset) {
    refuse(
      "has no column of assets; add --asset <id>, or name the column with --map asset=<column>",
      columns.check === columns.type ? SCAN_ADVICE : undefined,
    );
  }
  const bare = names.map(bareName);
  const repeated = used.find((index) => bare.lastIndexOf(bare[index] ?? "") !== index);
  if (repeated !== undefined) refuse(`has two columns named "${names[repeated] ?? ""}"; rename one`);

  return unused ? [{ path, message: `columns not used: ${unused}; --map <field>=<column> reads one` }] : [];
}
