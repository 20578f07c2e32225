import { Catalog } from "../../src/model/catalog/catalog.js";
import { Estate } from "../../src/model/catalog/estate.js";
import { layoutAt } from "../../src/model/catalog/layout.js";
import { ORGANIZATION } from "../../src/model/subjects.js";
import { MODELS } from "../../src/scoring/models/index.js";
import { SubjectPlanner } from "../../src/scoring/subject-planner.js";

// An estate in memory, so that the models are tested as the pure functions they are.

export const NOW = Date.parse("2026-04-30T12:00:00Z");

const NO_RESULT = {
  runNo: 1,
  at: NOW,
  segment: null,
  outcome: null,
  value: null,
  passed: null,
  failed: null,
  miscast: null,
  empty: null,
  ignored: null,
  unevaluable: null,
};

export const scoring = (score, more = {}) => ({ passed: score, failed: 100 - score, ...more });

/** A check whose one result has this score. */
export const check = (score, more = {}) => ({ results: [scoring(score)], ...more });

/** An asset with one check of this score. */
export const table = (score, more = {}) => ({ checks: { rule: check(score) }, ...more });

/** `assets`, `groups`, `attributes`, `keys` and `checks` are objects by name, and links are names. */
export function estateOf({ assets = {}, groups = {}, settings = {} }) {
  const names = [...Object.keys(assets), ...Object.keys(groups)];
  const numbers = new Map(names.map((name, index) => [name, index + 1]));
  const numbered = (list) => list?.map((name) => numbers.get(name));
  const entry = (no, kind, id, fields) => ({
    no,
    kind,
    id,
    revision: 1,
    head: { versions: [{ from: 0, ...fields }] },
  });

  const stored = new Map();
  const entries = Object.entries(assets).map(([id, { attributes, checks, upstream, ...fields }]) => {
    const no = numbers.get(id);
    stored.set(no, contentsOf(no, { attributes, checks }));
    return entry(no, "ASSET", id, { ...fields, upstream: numbered(upstream) });
  });
  for (const [id, { kind, assets: members, attributes, parent, ...fields }] of Object.entries(groups)) {
    const refs = attributes?.map((ref) => {
      const [asset, name] = ref.split("#");
      const no = numbers.get(asset);
      return `${no}#${stored.get(no).contents.attributes.findIndex((one) => one.name === name)}`;
    });
    const links = { assets: numbered(members), attributes: refs, parent: numbers.get(parent) };
    entries.push(entry(numbers.get(id), kind, id, { ...fields, ...links }));
  }
  entries.push(entry(names.length + 1, "SETTINGS", "settings", settings));
  const catalog = Catalog.EMPTY.with(entries);

  function plannerFor({ model = "WEIGHTED", dimension = null, asOf = NOW } = {}) {
    const estate = new Estate(catalog, asOf);
    const sheetOf = (asset) => {
      const { contents, results } = stored.get(asset.no);
      return {
        at: asOf,
        settings: estate.settings,
        layout: layoutAt(asset, contents, asOf),
        contents,
        results: results.map((ofCheck) => ofCheck.filter(({ at }) => at <= asOf)),
      };
    };
    const value = ({ asset, from }) => {
      const found = from(sheetOf(asset));
      return () => found;
    };
    const planner = new SubjectPlanner({ estate, model: MODELS[model], dimension, step: value, value });
    const find = (id) => {
      if (id === "organization") return ORGANIZATION;
      const no = numbers.get(id.split(/[#@]/)[0]);
      if (numbers.has(id)) return estate.asset(no) ?? estate.group(no);
      const { attributeByNo, checks } = sheetOf(estate.asset(no)).layout;
      return [...attributeByNo, ...checks].find((subject) => subject.id === id);
    };
    return { planner, find };
  }

  function step(id, lens) {
    const { planner, find } = plannerFor(lens);
    return planner.subject(find(id))();
  }

  return { plannerFor, step, score: (id, lens) => step(id, lens).value };
}

function contentsOf(assetNo, asset) {
  const contents = { attributes: [], checks: [] };
  const results = [];
  const add = ({ checks = {}, attributes, keys }, holder) => {
    for (const [key, { results: own = [], ...fields }] of Object.entries(checks)) {
      const checkNo =
        contents.checks.push({ key, attribute: holder, versions: [{ from: 0, ...fields }] }) - 1;
      results.push(own.map((result) => ({ ...NO_RESULT, assetNo, checkNo, ...result })));
    }
    for (const [name, { checks, keys: inner, ...fields }] of Object.entries(attributes ?? keys ?? {})) {
      const no = contents.attributes.push({ name, parent: holder, versions: [{ from: 0, ...fields }] }) - 1;
      add({ checks, keys: inner }, no);
    }
  };
  add(asset);
  return { contents, results };
}
