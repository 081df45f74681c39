"""Usage: base.py FOLDER URL QUERY JAR...

Saves a query in a new LibreOffice Base document, opens it as a form does, and prints its rows from
last to first: once as LibreOffice has parsed it, and once with "Run SQL command directly".
"""
import os
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.connection import NoConnectException
from com.sun.star.sdb.CommandType import QUERY

folder, url, sql, *jars = sys.argv[1:]
pipe = f"pipe,name=dormer{os.getpid()};urp;"


def create(context, service):
    return context.ServiceManager.createInstanceWithContext("com.sun.star." + service, context)


def connect(office):
    resolver = create(uno.getComponentContext(), "bridge.UnoUrlResolver")
    while office.poll() is None:
        try:
            return resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.5)
    sys.exit("LibreOffice did not start.")


def show(context, source, parsed):
    query = create(context, "sdb.QueryDefinition")
    query.Command = sql
    query.EscapeProcessing = parsed
    name = "parsed" if parsed else "direct"
    source.QueryDefinitions.insertByName(name, query)
    rows = create(context, "sdb.RowSet")
    rows.ActiveConnection = source.getConnection("", "")
    rows.CommandType = QUERY
    rows.Command = name
    rows.execute()
    columns = rows.Columns.ElementNames
    print(name, *columns)
    rows.afterLast()
    while rows.previous():
        print(*(rows.getString(number) for number in range(1, len(columns) + 1)))
    rows.ActiveConnection.close()


office = subprocess.Popen([
    "soffice", "--headless", "--norestore", "--accept=" + pipe,
    "-env:UserInstallation=" + Path(folder, "profile").as_uri(),
    # The same as Tools > Options > Advanced > Class Path.
    "-env:UNO_JAVA_JFW_CLASSPATH_URLS=" + " ".join(Path(jar).as_uri() for jar in jars),
])
context = connect(office)
try:
    source = create(context, "sdb.DatabaseContext").createInstance()
    source.URL = url
    source.Settings.JavaDriverClass = "org.dormer.driver.DormerDriver"
    source.Settings.RespectDriverResultSetType = ":sqlite:" in url
    source.DatabaseDocument.storeAsURL(Path(folder, "shop.odb").as_uri(), ())
    show(context, source, parsed=True)
    show(context, source, parsed=False)
    source.DatabaseDocument.close(True)
finally:
    create(context, "frame.Desktop").terminate()
    office.wait()
