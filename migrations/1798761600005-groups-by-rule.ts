import type { MigrationInterface, QueryRunner } from "typeorm";
import { currentMembership } from "./catalog-as-rows/views.js";

// Each value is joined to the patterns that begin as it does, and so is not compared with every pattern.
// A full join is never a nested loop, which outdated statistics would otherwise choose.
const SELECTED_MEMBERSHIP = String.raw`WITH parsed AS (
    SELECT group_no, (SELECT id FROM asset_group WHERE no = group_no) AS group_id,
           coalesce(substring(text FROM '^(tag|owner|path):'), 'id') AS field,
           regexp_replace(text, '^(tag|owner|path):', '') AS glob
    FROM group_version, unnest(patterns) written, lower(written) text WHERE valid_to IS NULL AND NOT removed
  ), pattern AS MATERIALIZED (
    SELECT group_no, group_id, field, rtrim(split_part(glob, '*', 1), '/') AS start,
           replace(regexp_replace(glob, '[\\%_]', '\\\&', 'g'), '*', '%') AS like_text,
           '^' || replace(replace(regexp_replace(
             glob || CASE WHEN glob LIKE '%/' THEN '**/' WHEN glob LIKE '%*%' THEN '/' ELSE '/**/' END,
             '[][\\^$.|?+(){}]', '\\\&', 'g'), '**/', '(?:.+/)?'), '*', '[^/]*') || '$' AS like_path
    FROM parsed
  ), tag AS (
    SELECT no, lower(id) AS id FROM asset_group
    WHERE kind = 'TAG' AND EXISTS (SELECT FROM group_version WHERE group_no = no)
  ), tag_name AS (
    SELECT no, id FROM tag
    UNION SELECT no, lower(alias) FROM tag JOIN alias ON entry_no = no
    WHERE until IS NOT NULL AND lower(alias) NOT IN (SELECT id FROM tag)
  ), known (asset_no, field, value) AS (
    SELECT no, field, lower(value) FROM asset JOIN asset_version ON asset_no = no AND valid_to IS NULL AND NOT removed,
      LATERAL (VALUES ('id', id), ('owner', owner), ('path', file_path)) own (field, value)
    UNION ALL SELECT asset_no, 'tag', tag_name.id
    FROM tag_name JOIN current_group USING (no) JOIN membership ON group_no = no AND valid_to IS NULL
    WHERE EXISTS (SELECT FROM asset_version WHERE asset_no = membership.asset_no AND valid_to IS NULL AND NOT removed)
  ), beginning AS MATERIALIZED (
    SELECT asset_no, field, value, left(value, size) AS start
    FROM known JOIN (SELECT DISTINCT field, length(start) AS size FROM pattern) sizes USING (field)
    WHERE length(value) >= size
  ), matched AS MATERIALIZED (
    SELECT group_no, group_id, asset_no FROM beginning FULL JOIN pattern USING (field, start)
    WHERE CASE WHEN field = 'path' THEN value || '/' ~ like_path ELSE value LIKE like_text END)
  SELECT group_no, group_id, asset_no FROM matched`;

const SELECTED = "UNION ALL SELECT asset_no, group_no, group_id, ARRAY[group_no] FROM selected_membership";

export class GroupsByRule1798761600005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE asset_version ADD file_path text;
      ALTER TABLE group_version ADD patterns text[];
      CREATE VIEW selected_membership AS ${SELECTED_MEMBERSHIP};
      CREATE OR REPLACE VIEW current_membership AS ${currentMembership(SELECTED)}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE OR REPLACE VIEW current_membership AS ${currentMembership()};
      DROP VIEW selected_membership;
      ALTER TABLE asset_version DROP file_path;
      ALTER TABLE group_version DROP patterns`);
  }
}
