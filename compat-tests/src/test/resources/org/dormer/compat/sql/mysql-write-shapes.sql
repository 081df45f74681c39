-- Each statement starts from the table w (id, v), with a row for each shop, and from the variables @a and @b.
INSERT INTO w (id, v) (WITH c AS (SELECT id + 10 id FROM shop) SELECT id, 1 FROM c ORDER BY id LIMIT 2) UNION (SELECT 9, 9)
INSERT INTO w WITH c AS (SELECT * FROM shop) (SELECT id, 5 FROM c) ON DUPLICATE KEY UPDATE v = LENGTH(c.town)
INSERT INTO w (SELECT * FROM (SELECT id, RANK() OVER (ORDER BY id DESC) r FROM shop) x) ON DUPLICATE KEY UPDATE v = v + r
INSERT INTO w SELECT id + 1, RANK() OVER (ORDER BY id) FROM shop s ON DUPLICATE KEY UPDATE w.v = VALUES(v) + LENGTH(town) + s.id * w.id
INSERT INTO w WITH c AS (SELECT * FROM shop) SELECT id, SUM(id) OVER () FROM c ON DUPLICATE KEY UPDATE v = IF(kind = 'store', v + 1, DEFAULT(v))
DELETE FROM w AS x WHERE x.id IN (SELECT id FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id DESC) n FROM w) y WHERE n < 3)
WITH c AS (SELECT 2 id) DELETE IGNORE FROM w x WHERE EXISTS (SELECT 1 FROM c WHERE c.id = x.id)
-- SELECT … INTO
WITH c AS (SELECT * FROM shop) SELECT id, town INTO @a, @b FROM c ORDER BY id DESC LIMIT 1
WITH c AS (SELECT id FROM shop) (SELECT id FROM c ORDER BY id LIMIT 2) UNION (SELECT 0) ORDER BY id DESC LIMIT 1 INTO @b
SELECT opened, AVG(id) OVER () FROM shop ORDER BY id LIMIT 1 INTO @a, @b
SELECT RANK() OVER () INTO @a
SELECT RANK() OVER () INTO @a FROM shop WHERE id > 9
WITH c AS (SELECT * FROM shop) SELECT town INTO @a FROM c JOIN w USING (id) ORDER BY id LIMIT 1 FOR UPDATE
-- More sources of an INSERT
INSERT INTO w WITH c AS (SELECT id FROM shop) SELECT id, RANK() OVER () FROM c ON DUPLICATE KEY UPDATE v = (SELECT MAX(id) FROM c)
INSERT INTO w VALUES ROW(8, 1) UNION ALL SELECT 9, RANK() OVER ()
-- A WITH query is merged where MySQL 8 merges it, and may read the table that is changed
WITH c AS (SELECT id, 1 / (id - 2) unread FROM shop) UPDATE w JOIN c USING (id) SET v = 1
WITH c AS (SELECT id, 1 / (id - 2) unread FROM w) DELETE w FROM w JOIN c ON c.id = w.id + 3
WITH c AS (SELECT * FROM w) UPDATE w SET v = (SELECT SUM(v + 1) FROM c WHERE c.id <= w.id)
WITH c AS (SELECT * FROM w) DELETE FROM w WHERE EXISTS (SELECT 1 FROM c WHERE c.id = w.id - 1)
INSERT INTO w VALUES ((WITH c AS (SELECT id FROM w) SELECT MAX(id) + 1 FROM c), 0)
-- An assignment sees the values of those before it, which the table does not have yet
UPDATE w SET id = id + 10, v = (SELECT n FROM (SELECT id + 10 k, COUNT(*) OVER (PARTITION BY id + 10) n FROM shop) r WHERE r.k = w.id) WHERE id < 3
UPDATE w SET w.v := 2, v = (SELECT MAX(n) FROM (SELECT shop, COUNT(*) OVER (PARTITION BY shop) n FROM sale) r WHERE r.shop = w.v) WHERE id = 1
UPDATE w SET v = (SELECT COUNT(*) OVER () FROM sale WHERE shop = w.id LIMIT 1), id = id + 10 ORDER BY id LIMIT 2
UPDATE w SET id = id + 10, v = 1 WHERE (SELECT COUNT(*) OVER () FROM sale WHERE shop = w.id LIMIT 1) > 1
