import type { RecordException, Result } from "../../model/facts.js";
import type { View } from "../view.js";
import { type List, listOf } from "./list.js";

/** In the order they were sent. */
export async function listExceptions(view: View, result: Result): Promise<List<RecordException>> {
  const { exceptions } = await view.results.detailsOf(result);
  const positions = new Map(exceptions.map((exception, position) => [exception, position]));
  return listOf(exceptions, {
    name: "sent",
    keyShape: ["number"],
    keyOf: (exception) => [positions.get(exception) ?? 0],
  });
}
