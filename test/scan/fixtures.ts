export const SHOP = String.raw`
  CREATE SCHEMA shop;
  CREATE TYPE shop.size AS ENUM ('s', 'm');
  CREATE TABLE shop.customers (id int PRIMARY KEY);
  INSERT INTO shop.customers VALUES (1), (2);
  CREATE TABLE shop.orders (
    id int PRIMARY KEY, customer_id int, email text, country text, amount numeric, ratio real, zip varchar(30),
    day text, payload jsonb, plain json, raw text, nothing text, size shop.size, at timestamptz, spot point);
  INSERT INTO shop.orders VALUES
    (1, 1,    'a@x',  'DE', 10.50, 0.1,   '1',           '2024-02-29', '{"a": {"zip": "12345"}}', '{"n": 1}',   '{"n": 1}',  NULL, 's', now() - interval '3 hours', '(0,0)'),
    (2, 2,    'a@x',  'DE', -1,    0.25,  ' 2 ',         '2026-02-30', '{"a": {"zip": 123}}',     '{"n": "x"}', '{"n": 1',   NULL, 'm', now() - interval '2 days',  '(0,0)'),
    (3, 9,    'a@x',  'FR', 'NaN', 'NaN', '99999999999', '2026-02-29', '{"a": {"zip": null}}',    'null',       '{"n": 7}',  NULL, 's', 'infinity', NULL),
    (4, NULL, 'n/a',  'FR', 1.234, NULL,  'abc',         '2026-01-31', '{}',                      '[]',         '{"m": []}', NULL, 's', NULL, NULL),
    (5, 1,    E' \t', NULL, NULL,  NULL,  '1.5',         '',           'null',                    NULL,         ' ',         NULL, 's', NULL, NULL),
    (6, 1,    NULL,   NULL, 100,   NULL,  '',            'soon',       NULL,                      NULL,         NULL,        NULL, NULL, NULL, NULL);
  CREATE VIEW shop.german AS SELECT * FROM shop.orders WHERE country = 'DE';
  CREATE TABLE shop.empty (LIKE shop.orders);
  CREATE TABLE shop.parts (n int) PARTITION BY RANGE (n);
  CREATE TABLE shop.parts_low PARTITION OF shop.parts FOR VALUES FROM (0) TO (10);
  CREATE TABLE shop.parts_high PARTITION OF shop.parts FOR VALUES FROM (10) TO (20);
  INSERT INTO shop.parts VALUES (1), (11), (11);
  CREATE SCHEMA "Odd.Schema";
  CREATE TABLE "Odd.Schema"."Line ""Items"".v2" ("Unit Price" int, "a.b" text, "x""; DROP TABLE t; --" text, id int, "ID" int);
  INSERT INTO "Odd.Schema"."Line ""Items"".v2" VALUES (1, '''); DROP TABLE shop.orders; --', '$1\', 1, NULL), (NULL, 'b', 'c', 2, NULL);`;
