import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { CheckAnomaly } from "../facts.js";
import type { Description } from "../payload.js";
import { figure, firstFew, inline, nameOf } from "../wording.js";
import { checkOf, type Condition } from "./condition.js";

/** A monitored check beneath the subject has a latest value far from its recent ones. */
export const valueAnomaly: Condition = {
  async find({ subject }, facts) {
    const anomalies = await facts.anomaliesBeneath(subject);
    if (anomalies.length === 0) return [];
    const describeStart = async (): Promise<Description> => ({
      summary: `${nameOf(subject, facts.loaders)} has ${anomalies.length === 1 ? "an unusual value" : `${anomalies.length} unusual values`}.`,
      details: firstFew(await Promise.all(anomalies.map((anomaly) => describe(facts.loaders, anomaly)))),
    });
    return [{ describeStart }];
  },

  describeEnd: ({ subject }, { loaders }) => ({
    summary: `${nameOf(subject, loaders)} no longer has an unusual value.`,
  }),
};

async function describe(loaders: RequestLoaders, anomaly: CheckAnomaly): Promise<string> {
  const { segment, value, median, tolerance } = anomaly;
  const place =
    nameOf(await checkOf(loaders, anomaly), loaders) + (segment === null ? "" : ` in ${inline(segment)}`);
  return `${place} is ${figure(value)}; the usual is ${figure(median)} ± ${figure(tolerance)}`;
}
