import type { RecordException, Result } from "../../model/facts.js";
import type { RequestLoaders } from "../request-loaders.js";
import { type List, listOf } from "./list.js";

/** In the order they were sent. */
export async function listExceptions(
  loaders: RequestLoaders,
  result: Result,
): Promise<List<RecordException>> {
  const { exceptions } = await loaders.results.detailsOf(result);
  const positions = new Map(exceptions.map((exception, position) => [exception, position]));
  return listOf(exceptions, {
    name: "sent",
    keyShape: ["number"],
    keyOf: (exception) => [positions.get(exception) ?? 0],
  });
}
