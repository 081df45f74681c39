"""Usage: with_django.py PORT USER PASSWORD DATABASE. Prints the transcript that ReportedVersionIT expects."""

import sys

import django
from django.conf import settings
from django.db import DatabaseError, connection, migrations, models, transaction
from django.db.backends.mysql.operations import DatabaseOperations
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Sum, Window
from django.db.models.functions import Lag, Rank

# What docs/version.md gives for regular expressions.
DatabaseOperations.regex_lookup = lambda self, kind: "%s REGEXP BINARY %s" if kind == "regex" else "%s REGEXP %s"

sys.stdout.reconfigure(encoding="utf-8")
port, user, password, database = sys.argv[1:]
settings.configure(
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.mysql",
            "HOST": "127.0.0.1",
            "PORT": port,
            "USER": user,
            "PASSWORD": password,
            "NAME": database,
            "OPTIONS": {"charset": "utf8mb4"},
        }
    },
    INSTALLED_APPS=["django.contrib.contenttypes", "django.contrib.auth"],
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
)
django.setup()
print("version", connection.mysql_version)


class Sale(models.Model):
    region = models.CharField(max_length=20)
    amount = models.IntegerField()

    class Meta:
        app_label = "shop"


class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            "Sale", [("id", models.AutoField(primary_key=True)), ("area", models.CharField(max_length=20))]
        ),
        migrations.AddField("Sale", "amount", models.IntegerField(default=0)),
        migrations.AddIndex("Sale", models.Index(fields=["-amount"], name="largest")),
        migrations.RenameField("Sale", "area", "region"),
    ]


executor = MigrationExecutor(connection)
state = executor.migrate(executor.loader.graph.leaf_nodes())
executor.apply_migration(state, Migration("0001_initial", "shop"))
with connection.cursor() as cursor:
    print("columns", *[column.name for column in connection.introspection.get_table_description(cursor, "shop_sale")])

Sale.objects.create(region="north", amount=10)
Sale.objects.bulk_create(
    Sale(region=region, amount=amount)
    for region, amount in [("north", 30), ("north", 20), ("süd😀", 5), ("süd😀", 40), ("gone", 1)]
)
Sale.objects.filter(amount=30).update(amount=F("amount") + 5)
Sale.objects.filter(region="gone").delete()

in_order = {"partition_by": F("region"), "order_by": F("id").asc()}
ranked = Sale.objects.annotate(
    place=Window(Rank(), partition_by=F("region"), order_by=F("amount").desc()),
    so_far=Window(Sum("amount"), **in_order),
    previous=Window(Lag("amount"), **in_order),
)
for sale in ranked.order_by("id"):
    print(sale.region, sale.amount, sale.place, sale.so_far, sale.previous)

# Before 4.2, Django filters on a window only through a query around its own.
sql, parameters = ranked.query.sql_with_params()
best = Sale.objects.raw(f"SELECT * FROM ({sql}) ranked WHERE place = %s ORDER BY id", [*parameters, 1])
print("best", *[sale.amount for sale in best])
print("above", ranked.filter(amount__gt=20).count())

with transaction.atomic():
    print("locked", len(Sale.objects.select_for_update(of=["self"])))
for option in "nowait", "skip_locked":
    try:
        with transaction.atomic():
            list(Sale.objects.select_for_update(**{option: True}))
    except DatabaseError as error:
        print("refused", error.args[0])

print("regex", Sale.objects.filter(region__regex="^no").count())
