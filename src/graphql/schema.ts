import { mergeDeep, printSchemaWithDirectives } from "@graphql-tools/utils";
import { type GraphQLSchema, printSchema } from "graphql";
import { buildSchemaSync } from "type-graphql";
import { lazy } from "../model/collections.js";
import type { Subject } from "../model/subjects.js";
import {
  AlertResolver,
  AssetAlertsResolver,
  GroupAlertsResolver,
  PipelineAlertsResolver,
} from "./alerts/alert.resolver.js";
import { AssetResolver } from "./assets/asset.resolver.js";
import { AttributeResolver } from "./attributes/attribute.resolver.js";
import { AuditResolver } from "./audit/audit.resolver.js";
import { CheckResolver } from "./checks/check.resolver.js";
import { CheckDefinitionResolver } from "./checks/definition.resolver.js";
import { MuteResolver } from "./checks/mute.resolver.js";
import { DateTime, JsonValue, SafeInt } from "./common/scalars.js";
import { EvidenceGapResolver, ScoreConfidenceResolver } from "./confidence/confidence.resolver.js";
import { QualityDiffResolver } from "./diff/diff.resolver.js";
import { directResolvers } from "./direct-resolvers.js";
import { ScoreBreakdownResolver, ScorePartResolver } from "./explanations/breakdown.resolver.js";
import { ScoreChangeResolver, ScoredOverTimeResolver } from "./explanations/change.resolver.js";
import { FEDERATION_LINK, referenceResolvers } from "./federation/entities.js";
import { buildSubgraph } from "./federation/subgraph.js";
import { DataProductResolver, DomainResolver } from "./groups/domain.resolver.js";
import { GroupResolver, TagResolver, TermResolver } from "./groups/group.resolver.js";
import { IssueConnectionResolver } from "./issues/inbox.resolver.js";
import {
  AssetIssuesResolver,
  CheckIssueResolver,
  GroupIssuesResolver,
  IssueResolver,
} from "./issues/issue.resolver.js";
import { TriageResolver } from "./issues/triage.resolver.js";
import { AssetLineageResolver } from "./lineage/lineage.resolver.js";
import { AssetPipelinesResolver, PipelineResolver } from "./pipelines/pipeline.resolver.js";
import { ResultIdentityResolver } from "./results/identity.resolver.js";
import { CheckResultResolver } from "./results/result.resolver.js";
import { requireRoles } from "./roles.js";
import { RunResolver } from "./runs/run.resolver.js";
import { ScoredResolver, ScoreResolver } from "./scores/score.resolver.js";
import { TYPE_NAMES } from "./scores/scored.type.js";
import { SearchResolver } from "./search/search.resolver.js";
import { AssetSegmentsResolver, SegmentAttributeResolver } from "./segments/segment.resolver.js";
import { AssetOverridesResolver, DatastoreOverridesResolver } from "./settings/overrides.resolver.js";
import { SettingsResolver } from "./settings/settings.resolver.js";
import { ScoreTargetResolver, TargetProgressResolver } from "./targets/target.resolver.js";
import { DataProductHealthResolver, TestHealthResolver } from "./test-health/test-health.resolver.js";
import { ViewerResolver } from "./viewer/viewer.resolver.js";
import { ReceiptResolver, WriteResolver } from "./writes/write.resolver.js";

const RESOLVERS = [
  ScoredResolver,
  ScoreResolver,
  ScoreBreakdownResolver,
  ScorePartResolver,
  ScoreConfidenceResolver,
  EvidenceGapResolver,
  ScoreTargetResolver,
  TargetProgressResolver,
  ScoredOverTimeResolver,
  ScoreChangeResolver,
  AssetResolver,
  AssetLineageResolver,
  AttributeResolver,
  CheckResolver,
  MuteResolver,
  CheckDefinitionResolver,
  CheckResultResolver,
  ResultIdentityResolver,
  GroupResolver,
  DomainResolver,
  DataProductResolver,
  TermResolver,
  TagResolver,
  AssetSegmentsResolver,
  SegmentAttributeResolver,
  PipelineResolver,
  AssetPipelinesResolver,
  IssueResolver,
  IssueConnectionResolver,
  AssetIssuesResolver,
  GroupIssuesResolver,
  CheckIssueResolver,
  TriageResolver,
  AlertResolver,
  AssetAlertsResolver,
  GroupAlertsResolver,
  PipelineAlertsResolver,
  TestHealthResolver,
  DataProductHealthResolver,
  RunResolver,
  SearchResolver,
  AuditResolver,
  SettingsResolver,
  AssetOverridesResolver,
  DatastoreOverridesResolver,
  ViewerResolver,
  QualityDiffResolver,
  WriteResolver,
  ReceiptResolver,
] as const;

const BY_SUBJECT_KIND = { __resolveType: ({ subjectKind }: Subject) => TYPE_NAMES[subjectKind] };

let declared: GraphQLSchema | undefined;

/** The schema as the decorators declare it, before federation. */
export function declaredSchema(): GraphQLSchema {
  if (declared) return declared;
  // buildSubgraphSchema validates it, so a second check would only slow every start.
  declared = buildSchemaSync({ resolvers: RESOLVERS, skipCheck: true });
  // type-graphql has no way to describe the root types.
  Object.assign(declared.getQueryType() ?? {}, {
    description: "Reads. One response shows one state of the data, even while writes go on.",
  });
  Object.assign(declared.getMutationType() ?? {}, {
    description: "Writes. Each is stored whole or not at all, and its answer already shows its effect.",
  });
  return declared;
}

/** The subgraph's SDL, as a composition tool needs it. */
export function printSubgraphSchema(): string {
  return `${FEDERATION_LINK}\n\n${printSchemaWithDirectives(declaredSchema())}\n`;
}

/** The same types without federation's directives, which a client's compiler does not know. */
export function printClientSchema(): string {
  return `${printSchema(declaredSchema())}\n`;
}

export function buildAssaySchema(): GraphQLSchema {
  const resolvers = [
    directResolvers(declaredSchema()),
    referenceResolvers(),
    { Scored: BY_SUBJECT_KIND, AssetGroup: BY_SUBJECT_KIND, DateTime, SafeInt, JSON: JsonValue },
  ];
  return requireRoles(buildSubgraph(printSubgraphSchema(), mergeDeep(resolvers)));
}

/** A schema holds no state, so all the servers of a process share one. */
export const assaySchema = lazy(buildAssaySchema);
