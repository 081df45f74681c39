CREATE TABLE running (id INT PRIMARY KEY, total INT);

-- Each sale, with what its region had sold by then.
INSERT INTO running
SELECT id, SUM(amount) OVER (PARTITION BY region ORDER BY id) FROM sale;
