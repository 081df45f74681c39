<?php
// Usage: with_pdo.php PORT USER PASSWORD DATABASE client|server < TEXT. Prints the transcript that ClientsIT expects.
[, $port, $user, $password, $database, $preparer] = $argv;
$text = stream_get_contents(STDIN);
$pdo = new PDO("mysql:host=127.0.0.1;port=$port;dbname=$database;charset=utf8mb4", $user, $password, [
    PDO::ATTR_EMULATE_PREPARES => $preparer === 'client',
    PDO::ATTR_DEFAULT_FETCH_MODE => PDO::FETCH_NUM,
]);

$insert = $pdo->prepare('INSERT INTO notes VALUES (?, ?)');
$insert->execute([1, $text]);
$pdo->beginTransaction();
$insert->execute([2, 'undone']);
$pdo->rollBack();
foreach ($pdo->query('SELECT id, body FROM notes') as [$id, $body]) {
    echo $id, ' ', $body === $text ? 'intact' : $body, "\n";
}

$ranks = $pdo->prepare(
    'SELECT id, RANK() OVER (ORDER BY amount DESC), SUM(amount) OVER (ORDER BY id) FROM sales WHERE id > ? ORDER BY id'
);
$ranks->execute([1]);
foreach ($ranks as $row) {
    echo implode(' ', $row), "\n";
}

try {
    $pdo->query('SELECT * FROM absent');
} catch (PDOException $error) {
    echo 'error ', $error->errorInfo[1], "\n";
}
