import { InputError, type Problem } from "../../model/errors.js";
import type { ImportOptions } from "../format.js";
import { placeIn } from "../places.js";
import { bareName, type Field } from "./columns.js";
import type { Header } from "./table.js";

const RESULT_FIELDS: readonly Field[] = ["outcome", "passed", "failed", "value"];

/** Refuses a header whose rows could not be results. Returns a warning that lists the columns not used. */
export function checkHeader(
  file: string,
  { names, columns, line }: Header,
  options: ImportOptions,
): Problem[] {
  const path = placeIn(file, [], line);
  const used = Object.values(columns);
  const unused = names.filter((name, index) => name !== "" && !used.includes(index)).join(", ");
  const refuse = (message: string): never => {
    throw InputError.at(path, unused ? `${message}. Columns not used: ${unused}` : message);
  };

  for (const [field, name] of Object.entries(options.map ?? {})) {
    if (name !== "" && !(field in columns)) refuse(`has no column "${name}", which --map names`);
  }
  if (columns.check === undefined) refuse("has no column of check names; name it with --map check=<column>");
  if (!RESULT_FIELDS.some((field) => field in columns)) {
    refuse(
      "has no column that says how a check went; name it with --map failed=<column>, " +
        "--map passed=<column> or --map outcome=<column>",
    );
  }
  if (columns.asset === undefined && !options.asset) {
    refuse("has no column of assets; add --asset <id>, or name the column with --map asset=<column>");
  }
  const bare = names.map(bareName);
  const repeated = used.find((index) => bare.lastIndexOf(bare[index] ?? "") !== index);
  if (repeated !== undefined) refuse(`has two columns named "${names[repeated] ?? ""}"; rename one`);

  return unused ? [{ path, message: `columns not used: ${unused}; --map <field>=<column> reads one` }] : [];
}
