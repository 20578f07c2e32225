import type { FullProfile } from "../../model/facts.js";
import type { Sql } from "../sql.js";
import { deleteFactsOfRun, type FactTable, type Saved, saveFacts } from "./fact-writes.js";

export interface NewProfile extends FullProfile {
  entryNo: number;
}

const PROFILES: FactTable<NewProfile> = {
  table: "profile",
  identity: {
    asset_no: ["integer", (profile) => profile.entryNo],
    attribute_no: ["integer", (profile) => profile.attributeNo],
    at: ["bigint", (profile) => profile.at],
  },
  values: {
    row_count: ["bigint", (profile) => profile.rows],
    null_count: ["bigint", (profile) => profile.nulls],
    distinct_count: ["bigint", (profile) => profile.distinct],
    data_type: ["text", (profile) => profile.dataType],
    type_match: ["double precision", (profile) => profile.typeMatch],
    median: ["double precision", (profile) => profile.median],
    min: ["double precision", (profile) => profile.min],
    max: ["double precision", (profile) => profile.max],
    mean: ["double precision", (profile) => profile.mean],
    stddev: ["double precision", (profile) => profile.stddev],
    histogram: ["json", ({ histogram }) => histogram && JSON.stringify(histogram)],
    frequent_values: ["json", ({ frequentValues }) => frequentValues && JSON.stringify(frequentValues)],
  },
};

export function saveProfiles(sql: Sql, runNo: number, profiles: NewProfile[]): Promise<Saved> {
  return saveFacts(sql, PROFILES, runNo, profiles);
}

export function deleteProfilesOfRun(sql: Sql, runNo: number): Promise<number> {
  return deleteFactsOfRun(sql, "profile", runNo);
}
