import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tables


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_join_rematches_to_series"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="chatline",
            options={"verbose_name": "chat line", "verbose_name_plural": "chat lines"},
        ),
        migrations.AlterModelOptions(
            name="table",
            options={"verbose_name": "table", "verbose_name_plural": "tables"},
        ),
        migrations.AlterField(
            model_name="chatline",
            name="hidden",
            field=models.BooleanField(default=False, verbose_name="hidden"),
        ),
        migrations.AlterField(
            model_name="chatline",
            name="said_at",
            field=models.DateTimeField(
                db_index=True, default=django.utils.timezone.now, verbose_name="time"
            ),
        ),
        migrations.AlterField(
            model_name="chatline",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chat_lines",
                to="games.table",
                verbose_name="table",
            ),
        ),
        migrations.AlterField(
            model_name="chatline",
            name="text",
            field=models.TextField(verbose_name="text"),
        ),
        migrations.AlterField(
            model_name="chatline",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chat_lines",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="access",
            field=models.CharField(
                choices=[("anyone", "Anyone"), ("friends", "Friends"), ("invited", "Invited only")],
                default="anyone",
                max_length=10,
                verbose_name="who may sit",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="code",
            field=models.SlugField(
                default=games.models.tables.new_code,
                editable=False,
                max_length=16,
                unique=True,
                verbose_name="code",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
        ),
        migrations.AlterField(
            model_name="table",
            name="host",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="hosted_tables",
                to=settings.AUTH_USER_MODEL,
                verbose_name="host",
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="limit",
            field=models.PositiveSmallIntegerField(verbose_name="limit"),
        ),
        migrations.AlterField(
            model_name="table",
            name="rated",
            field=models.BooleanField(default=False, verbose_name="rated"),
        ),
        migrations.AlterField(
            model_name="table",
            name="seat_count",
            field=models.PositiveSmallIntegerField(verbose_name="seats"),
        ),
        migrations.AlterField(
            model_name="table",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("playing", "Playing"),
                    ("over", "Over"),
                    ("cancelled", "Cancelled"),
                ],
                default="waiting",
                max_length=10,
                verbose_name="status",
            ),
        ),
    ]
