// Usage: with_mysql2.js PORT USER PASSWORD DATABASE client|server < TEXT. Prints the transcript that ClientsIT expects.
const fs = require('fs');
const mysql = require('mysql2/promise');

async function main([port, user, password, database, preparer]) {
  const text = fs.readFileSync(0, 'utf8');
  const connection = await mysql.createConnection({ host: '127.0.0.1', port, user, password, database, rowsAsArray: true });
  const run = async (sql, ...values) => (await connection[preparer === 'client' ? 'query' : 'execute'](sql, values))[0];

  await run('INSERT INTO notes VALUES (?, ?)', 1, text);
  await connection.beginTransaction();
  await run('INSERT INTO notes VALUES (?, ?)', 2, 'undone');
  await connection.rollback();
  for (const [id, body] of await run('SELECT id, body FROM notes')) {
    console.log(`${id} ${body === text ? 'intact' : body}`);
  }

  const ranks =
    'SELECT id, RANK() OVER (ORDER BY amount DESC), SUM(amount) OVER (ORDER BY id) FROM sales WHERE id > ? ORDER BY id';
  for (const row of await run(ranks, 1)) {
    console.log(row.join(' '));
  }

  await run('SELECT * FROM absent').catch((error) => console.log(`error ${error.errno}`));
  await connection.end();
}

main(process.argv.slice(2));
