"""Usage: with_pymysql.py PORT USER PASSWORD DATABASE < TEXT. Prints the transcript that ClientsIT expects."""

import sys

import pymysql

port, user, password, database = sys.argv[1:]
text = sys.stdin.buffer.read().decode()
connection = pymysql.connect(host="127.0.0.1", port=int(port), user=user, password=password, database=database)
cursor = connection.cursor()

cursor.execute("INSERT INTO notes VALUES (%s, %s)", (1, text))
connection.commit()
cursor.execute("INSERT INTO notes VALUES (%s, %s)", (2, "undone"))
connection.rollback()
cursor.execute("SELECT id, body FROM notes")
for number, body in cursor:
    print(number, "intact" if body == text else body)

cursor.execute(
    "SELECT id, RANK() OVER (ORDER BY amount DESC), SUM(amount) OVER (ORDER BY id) FROM sales WHERE id > %s ORDER BY id",
    (1,),
)
for row in cursor:
    print(*row)

try:
    cursor.execute("SELECT * FROM absent")
except pymysql.MySQLError as error:
    print("error", error.args[0])
connection.close()
