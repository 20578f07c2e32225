import { isPresent } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import { ORGANIZATION_ID, type SubjectKind } from "../../model/vocabulary.js";
import { asFlag } from "../choices.js";
import { ScoreCandidatesDocument, ScoreOrganizationDocument } from "../generated/operations.js";
import type { Reader } from "./reader.js";
import { kindInWords, nodeOf, type ScoreNode } from "./tree.js";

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
  const advice = choices
    ? `try ${choices}`
    : "run assay score with no id to see the assets, domains and pipelines";
  const wanted = kind ? kindInWords(kind) : "asset, attribute, check, pipeline or group";
  throw InputError.at("", `no ${wanted} has the id "${id}"; ${advice}`);
}

async function subjectsNamed(reader: Reader, id: string): Promise<ScoreNode[]> {
  const answers = Object.values(await reader.read(ScoreCandidatesDocument, { id }));
  const subjects = answers.filter(isPresent).map((subject) => nodeOf(subject));
  return fold(id) === ORGANIZATION_ID ? [...subjects, await organization(reader)] : subjects;
}

async function organization(reader: Reader): Promise<ScoreNode> {
  return nodeOf((await reader.read(ScoreOrganizationDocument, {})).organization);
}
