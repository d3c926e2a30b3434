import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.tables


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.SlugField(
                        default=games.models.tables.new_code,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("seat_count", models.PositiveSmallIntegerField()),
                ("limit", models.PositiveSmallIntegerField()),
                (
                    "seconds",
                    models.PositiveSmallIntegerField(help_text="For a turn; 0 is no clock."),
                ),
                (
                    "access",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone"),
                            ("friends", "Friends"),
                            ("invited", "Invited only"),
                        ],
                        default="anyone",
                        max_length=10,
                    ),
                ),
                ("rated", models.BooleanField(default=False)),
                ("min_rating", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("max_rating", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "takeover",
                    models.BooleanField(
                        default=False, help_text="A computer plays for who leaves."
                    ),
                ),
                ("watchable", models.BooleanField(default=True)),
                (
                    "rules",
                    models.JSONField(default=games.models.tables.standard_rules, editable=False),
                ),
                (
                    "secret",
                    models.CharField(
                        default=games.models.tables.new_secret, editable=False, max_length=64
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("over", "Over"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises with every change that is not a move."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted_tables",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RebuildRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Statistics",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("counts", models.JSONField(default=dict)),
                (
                    "periods",
                    models.JSONField(
                        default=dict,
                        help_text="Rated wins and beaten opponents of the latest week and month.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SweepMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("swept_at", models.DateTimeField()),
                (
                    "last_return",
                    models.DateTimeField(
                        help_text="Of a web process, that time was given back for."
                    ),
                ),
                (
                    "lateness",
                    models.FloatField(default=0, help_text="Of its latest timeout, in seconds."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BoardCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=16)),
                ("value", models.IntegerField()),
                ("players", models.IntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("board", "value"), name="one_count_a_value")
                ],
            },
        ),
        migrations.CreateModel(
            name="BoardRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="games.table",
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "awaited",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="A bit for each seat to move."
                    ),
                ),
                ("moved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deal_seq", models.PositiveIntegerField(default=1, help_text="Of the last deal.")),
                (
                    "last_deal",
                    models.JSONField(help_text="Where a replay of the present round begins."),
                ),
                (
                    "failures",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="Of the sweep, on this game."
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "winner",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="A seat number; null after an abort.", null=True
                    ),
                ),
                ("rated", models.BooleanField(default=False, help_text="Decided at the start.")),
                (
                    "with_computers",
                    models.BooleanField(default=False, help_text="Seated, or standing in."),
                ),
                (
                    "voided",
                    models.BooleanField(default=False, help_text="Its rating was taken back."),
                ),
                (
                    "tally_number",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Its place in the order of counting.",
                        null=True,
                        unique=True,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "phrase",
                    models.CharField(blank=True, help_text="Of a stock phrase.", max_length=20),
                ),
                ("hidden", models.BooleanField(default=False)),
                ("said_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attendance",
            fields=[
                (
                    "connection",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="accounts.connection",
                    ),
                ),
                ("nonce", models.CharField(blank=True, max_length=64)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attendances",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.SlugField(blank=True, max_length=16, null=True, unique=True)),
                ("until", models.DateTimeField()),
                ("by_host", models.BooleanField(default=False)),
                ("holds_a_seat", models.BooleanField(default=False)),
                (
                    "removed",
                    models.BooleanField(default=False, help_text="By the host; may not come back."),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="games.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ahead", models.PositiveIntegerField(default=0)),
                ("behind", models.PositiveIntegerField(default=0)),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(help_text="`short` or `long` games.", max_length=5)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("games", models.PositiveIntegerField(default=0)),
                (
                    "opponents",
                    models.JSONField(default=list, help_text="The first few different ones."),
                ),
                ("played_at", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ratings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "level",
                    models.CharField(
                        blank=True,
                        help_text="Of the computer that plays it, or stands in.",
                        max_length=10,
                    ),
                ),
                ("active", models.BooleanField(default=True, help_text="Until its player is out.")),
                (
                    "handed_over",
                    models.BooleanField(
                        default=False,
                        help_text="To a computer, by a player who sat down elsewhere.",
                    ),
                ),
                (
                    "nonce",
                    models.CharField(
                        blank=True,
                        help_text="Null until the seat's first connection.",
                        max_length=64,
                        null=True,
                    ),
                ),
                (
                    "away_since",
                    models.DateTimeField(blank=True, default=django.utils.timezone.now, null=True),
                ),
                ("total", models.SmallIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "exit",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("above_limit", "above_limit"),
                            ("resigned", "resigned"),
                            ("forfeited", "forfeited"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "started_at",
                    models.DateTimeField(
                        blank=True, help_text="The game's, for history.", null=True
                    ),
                ),
                (
                    "rating",
                    models.SmallIntegerField(
                        blank=True, help_text="After a rated game.", null=True
                    ),
                ),
                ("rating_change", models.SmallIntegerField(blank=True, null=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="BoardEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=16)),
                ("value", models.IntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="board_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["board", "-value", "user"], name="board_order")],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "board"), name="one_entry_a_board")
                ],
            },
        ),
        migrations.CreateModel(
            name="RoundResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("result", models.JSONField(help_text="As the socket protocol writes it.")),
                (
                    "joker_to",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="The seat that was dealt the joker.", null=True
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                (
                    "claimed_at",
                    models.DateTimeField(blank=True, help_text="Renewed as it goes.", null=True),
                ),
                ("findings", models.JSONField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LoggedMove",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game", "seq", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("pile", models.CharField(blank=True, max_length=7)),
                ("card", models.CharField(blank=True, max_length=3)),
                ("by", models.CharField(max_length=10)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", False), ("tally_number", None)),
                fields=["finished_at"],
                name="game_to_tally",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="running_game",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("status__in", ["waiting", "playing"])),
                fields=["status", "created_at"],
                name="live_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "cancelled"), _negated=True),
                fields=("rematch_of",),
                name="one_rematch",
            ),
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.UniqueConstraint(fields=("table", "user"), name="one_entry_a_guest"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(fields=("user", "opponent"), name="one_pairing"),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.UniqueConstraint(fields=("user", "kind"), name="one_rating_a_kind"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["user", "-started_at"], name="history"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("rating__isnull", False)),
                fields=["user", "-started_at"],
                name="rated_history",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("active", True)),
                fields=["level", "away_since"],
                name="active_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True), ("handed_over", False)),
                fields=("user",),
                name="one_active_seat_a_user",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("level", ""), ("user", None), _negated=True),
                name="user_or_level",
            ),
        ),
        migrations.AddConstraint(
            model_name="roundresult",
            constraint=models.UniqueConstraint(
                fields=("game", "number"), name="one_result_a_round"
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("findings__isnull", True)),
                fields=["claimed_at"],
                name="review_to_do",
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_review_a_seat"),
        ),
    ]
