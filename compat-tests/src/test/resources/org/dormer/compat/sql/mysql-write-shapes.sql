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
