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
import type { Reader } from "./reader.js";
import { kindInWords, nodeOf, type ScoreNode } from "./tree.js";

const SHARES_OF_AN_ID = [1, 0.9, 0.75, 0.5];
const SHORTEST_START = 3;

/** The one subject with this id, or the organization when there is no id. */
export async function findSubject(reader: Reader, id?: string, kind?: SubjectKind): Promise<ScoreNode> {
  if (id === undefined) {
    if (kind === undefined || kind === "ORGANIZATION") return organization(reader);
    throw InputError.at("--kind", `needs an id, as in: assay score <id> --kind ${asFlag(kind)}`);
  }
  const candidates = await subjectsNamed(reader, id);
  const [subject, ...others] = candidates.filter((candidate) => !kind || candidate.kind === kind);
  if (subject && others.length === 0) return subject;

  const choices = candidates.map((candidate) => `--kind ${asFlag(candidate.kind)}`).join(" or ");
  if (subject) throw InputError.at("", `"${id}" names more than one thing; choose with ${choices}`);
  const advice = choices ? `try ${choices}` : await adviceOn(reader, id, kind);
  const wanted = kind ? kindInWords(kind) : "asset, attribute, check, pipeline or group";
  throw InputError.at("", `no ${wanted} has the id "${id}"; ${advice}`);
}

/** Names the subjects that hold the id, as `dw.orders` holds `orders`, or else hold its start, before a slip. */
async function adviceOn(reader: Reader, id: string, kind?: SubjectKind): Promise<string> {
  const isInsideAsset = /[#@]/.test(id);
  const kinds = kind
    ? [kind]
    : SUBJECT_KINDS.filter((one) => isInsideAsset === (one === "ATTRIBUTE" || one === "CHECK"));
  const characters = [...id];
  for (const share of SHARES_OF_AN_ID) {
    const text = characters.slice(0, Math.max(SHORTEST_START, Math.ceil(characters.length * share))).join("");
    const { search } = await reader.read(ScoreLookalikesDocument, { text, kinds });
    if (search.length > 0)
      return `did you mean ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(distinct(search.map((one) => one.id)))}?`;
  }
  return "run assay score with no id to see the assets, domains and pipelines";
}

async function subjectsNamed(reader: Reader, id: string): Promise<ScoreNode[]> {
  const answers = Object.values(await reader.read(ScoreCandidatesDocument, { id }));
  const subjects = answers.filter(isPresent).map((subject) => nodeOf(subject));
  return fold(id) === ORGANIZATION_ID ? [...subjects, await organization(reader)] : subjects;
}

async function organization(reader: Reader): Promise<ScoreNode> {
  return nodeOf((await reader.read(ScoreOrganizationDocument, {})).organization);
}
