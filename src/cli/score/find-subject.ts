import { distinct, isPresent } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import { ORGANIZATION_ID, SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import { asFlag } from "../choices.js";
import {
  ScoreCandidatesDocument,
  ScoreLookalikesDocument,
  ScoreOrganizationDocument,
} from "../generated/operations.js";
import type { ScoreClient } from "./score-client.js";
import { kindInWords, nodeOf, type ScoreNode } from "./tree.js";

const SHARES_OF_AN_ID = [1, 0.9, 0.75, 0.5];
const SHORTEST_START = 3;

/** The one subject with this id, or the organization when there is no id. */
export async function findSubject(
  scoreClient: ScoreClient,
  id?: string,
  kind?: SubjectKind,
): Promise<ScoreNode> {
  if (id === undefined) {
    if (kind === undefined || kind === "ORGANIZATION") return organization(scoreClient);
    throw InputError.at("--kind", `needs an id, as in: assay score <id> --kind ${asFlag(kind)}`);
  }
  const candidates = await subjectsNamed(scoreClient, id);
  const [subject, ...others] = candidates.filter((candidate) => !kind || candidate.kind === kind);
  if (subject && others.length === 0) return subject;

  const choices = candidates.map((candidate) => `--kind ${asFlag(candidate.kind)}`).join(" or ");
  if (subject) throw InputError.at("", `"${id}" names more than one thing; choose with ${choices}`);
  const advice = choices ? `try ${choices}` : await adviceOn(scoreClient, id, kind);
  const wanted = kind ? kindInWords(kind) : "asset, attribute, check, pipeline or group";
  throw InputError.at("", `no ${wanted} has the id "${id}"; ${advice}`);
}

/** Suggests ids that contain this one, as `dw.orders` contains `orders`, or else its start, in case of a typo. */
async function adviceOn(scoreClient: ScoreClient, id: string, kind?: SubjectKind): Promise<string> {
  const isInsideAsset = /[#@]/.test(id);
  const kinds = kind
    ? [kind]
    : SUBJECT_KINDS.filter((one) => isInsideAsset === (one === "ATTRIBUTE" || one === "CHECK"));
  const characters = [...id];
  for (const share of SHARES_OF_AN_ID) {
    const text = characters.slice(0, Math.max(SHORTEST_START, Math.ceil(characters.length * share))).join("");
    const { search } = await scoreClient.read(ScoreLookalikesDocument, { text, kinds });
    if (search.length > 0)
      return `did you mean ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(distinct(search.map((one) => one.id)))}?`;
  }
  return "run assay score with no id to see the assets, domains and pipelines";
}

async function subjectsNamed(scoreClient: ScoreClient, id: string): Promise<ScoreNode[]> {
  const answers = Object.values(await scoreClient.read(ScoreCandidatesDocument, { id }));
  const subjects = answers.filter(isPresent).map((subject) => nodeOf(subject));
  return fold(id) === ORGANIZATION_ID ? [...subjects, await organization(scoreClient)] : subjects;
}

async function organization(scoreClient: ScoreClient): Promise<ScoreNode> {
  return nodeOf((await scoreClient.read(ScoreOrganizationDocument, {})).organization);
}
