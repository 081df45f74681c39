-- JSON aggregates
SELECT json_group_array(x) OVER w, json_group_object(x, id) OVER w FROM any WHERE id <> 6 WINDOW w AS (ORDER BY id)
SELECT json_group_array(r) OVER w, json_group_object(r, -r) OVER w, json_group_array(r * 9e999) OVER w FROM reals WINDOW w AS (ORDER BY id)
SELECT json_group_array(note || char(1, 8, 9, 31, 34, 47, 92, 127)) OVER w, json_group_object(note, price) OVER w, json_group_object(x'61', NULL) OVER w FROM sale WINDOW w AS (ORDER BY id)
SELECT id, json_group_array(id) OVER w, json_group_object(id, note) OVER w FROM sale WINDOW w AS (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING)
SELECT id, json_group_array(price) FILTER (WHERE id > 2) OVER (ORDER BY id GROUPS 2 PRECEDING EXCLUDE CURRENT ROW) FROM sale
SELECT json_group_array(json_object('a', id)) OVER w, json_group_array(json_extract('{"a": [1], "b": "c"}', '$.' || substr('aab', id, 1))) OVER w, json_group_array(CASE WHEN id > 1 THEN json_array(id) ELSE note END) OVER w, json_group_array((SELECT json_array(id))) OVER w, json_group_array(json_array(id) || '') OVER w, json_group_array(json('[1]')) OVER w FROM sale WHERE id < 4 WINDOW w AS (ORDER BY id)
SELECT json_group_array(j) OVER (ORDER BY id) FROM (SELECT id, json_array(id) j FROM sale)
SELECT json_group_array(json_group_array(id)) OVER w, json_group_array(json_object('n', count(*))) OVER w FROM sale GROUP BY shop WINDOW w AS (ORDER BY shop)
SELECT json_object('a', json_group_array(id) OVER w), json_array_length(json_group_array(id) OVER w) FROM sale WINDOW w AS (ORDER BY id)
SELECT json_array(a), json_group_array(a) OVER w, json_group_array(json(a)) OVER w FROM (SELECT id, json_group_array(id) OVER (ORDER BY id) a FROM shop) WINDOW w AS (ORDER BY id)
SELECT json_group_array(json_object('r', random() IS NULL)) OVER w, json_group_array(json_quote(json_extract('[[1]]', '$[0]'))) OVER w FROM shop WINDOW w AS (ORDER BY id)
SELECT json_group_array(json_set('{}', '$.r', r)) OVER w, json_group_array(CASE WHEN r > 1 THEN json_array(r) ELSE town END) OVER w FROM (SELECT town, rank() OVER (ORDER BY id) r FROM shop) WINDOW w AS (ORDER BY r)
