import { remember } from "../../model/collections.js";
import type { InputFile } from "../input-file.js";
import type { Field } from "./columns.js";
import { forEachRow, type Header } from "./table.js";
import { isTotalsLabel } from "./totals.js";

/** Says whether any cell of a field's column matches the pattern. */
export type Survey = (field: Field, pattern: RegExp) => boolean;

/** Each question reads the file once more, so ask only about a cell that is in doubt. */
export function surveyOf(file: InputFile, header: Header): Survey {
  const answers = new Map<string, boolean>();
  return (field, pattern) =>
    remember(answers, field + pattern.source, () => {
      const { [field]: column = -1, check = -1 } = header.columns;
      let found = false;
      forEachRow(file, header, (cells) => {
        const [cell = "", name = ""] = [cells[column], cells[check]];
        found ||= name !== "" && cell !== header.names[column] && pattern.test(cell) && !isTotalsLabel(name);
      });
      return found;
    });
}
