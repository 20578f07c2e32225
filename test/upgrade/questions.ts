import { GROUP_KINDS, SCORE_MODELS } from "../../src/model/vocabulary.js";
import { day } from "./writes.js";

const IDS = "nodes { id }";
const ANY_STATE = "filter: { states: [DRAFT, ACTIVE, RETIRED] }";
const ISSUE = "id check { id } openedAt closedAt status assignee note";
const ATTRIBUTE = "id dataType weight critical properties";
const AUDIT_ENTRY = "at effectiveAt by action before after subject { subjectKind id }";
const eachKind = (fields: string) =>
  GROUP_KINDS.map((kind) => `${kind}: groups(kind: ${kind}) { nodes { ${fields} } }`).join(" ");

const scoresAt = (time: string | null) => `
  { organization { ...Scores } pipelines { nodes { ...Scores } } ${eachKind("...Scores")}
    assets { nodes { ...Scores attributes { nodes { ...Scores } } } } checks(${ANY_STATE}) { nodes { ...Scores } } }
  fragment Scores on Scored {
    id ${SCORE_MODELS.map((model) => `${model}: score(model: ${model}, asOf: ${JSON.stringify(time)}) { value status }`).join(" ")}
  }`;

/** What Assay derives from the writes, whenever they arrived. */
export const DERIVED = [
  `{ assets { nodes { id name kind owner aliases criticality properties upstream { ${IDS} } groups { id }
      attributes { nodes { ${ATTRIBUTE} keys { ${ATTRIBUTE} } } } } } }`,
  `{ checks(${ANY_STATE}) { nodes { id type source dimension role state weight threshold
      results { nodes { at segment outcome score value message run { id } } } } } }`,
  `{ ${eachKind(`id owner assets { ${IDS} } ... on Domain { parent { id } } ... on Term { attributes { ${IDS} } }`)} }`,
  `{ pipelines { nodes { id aliases profile inputs { ${IDS} } outputs { ${IDS} } runs { nodes { key status } } } } }`,
  `{ asset(id: "DW.customers") { id } attribute(id: "dw.orders#mail") { id } pipeline(id: "nightly") { id } }`,
  `{ issues { nodes { ${ISSUE} exceptions { nodes { key record } } } } }`,
  ...[2, 3, 4, 5, 6].map(day).map(scoresAt),
  scoresAt(null),
];

export const RECORDED = [
  `{ settings { warnScore timeZone dimensional { decayDays } } definitions { subjectKind measures { name operation } }
     alertRules { id condition subject { kind id } threshold channel } }`,
  "{ runs { nodes { id source at recordedAt recordedBy retracted } } }",
  `{ auditLog(first: 1000) { nodes { ${AUDIT_ENTRY} } } }`,
  `{ auditLog(first: 1000, subject: { kind: ASSET, id: "orders" }) { nodes { ${AUDIT_ENTRY} } } }`,
  "{ alerts { nodes { id ruleId subject { id } message raisedAt resolvedAt deliveredAt deliveryError } } }",
];

export const ISSUE_BY_ID = `query ($id: ID!) { issue(id: $id) { ${ISSUE} } }`;

/** Each has a list named `page`, with `PAGE` for its arguments and `CURSOR` where the cursor can be asked for. */
export const PAGED = [
  `page: assets(PAGE) { ${IDS} CURSOR }`,
  `page: assets(PAGE, orderBy: SCORE_ASC) { ${IDS} CURSOR }`,
  `page: checks(PAGE) { ${IDS} CURSOR }`,
  `page: groups(PAGE, kind: DOMAIN) { ${IDS} CURSOR }`,
  `page: issues(PAGE) { ${IDS} CURSOR }`,
  `page: runs(PAGE) { ${IDS} CURSOR }`,
  `page: alerts(PAGE) { ${IDS} CURSOR }`,
  `page: auditLog(PAGE) { nodes { ${AUDIT_ENTRY} } CURSOR }`,
  `asset(id: "orders") { page: attributes(PAGE) { ${IDS} CURSOR } }`,
  `check(id: "orders#total@by_region") { page: results(PAGE) { nodes { at segment } CURSOR } }`,
  `run(id: "dbt-6") { page: results(PAGE) { nodes { check { id } } CURSOR } }`,
  `pipeline(id: "load") { page: runs(PAGE) { nodes { key } CURSOR } }`,
];
