from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("competitions", "0004_move_reports_and_await_results"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="tournamentreport",
            name="reporter",
        ),
        migrations.RemoveField(
            model_name="tournamentreport",
            name="tournament",
        ),
        migrations.DeleteModel(
            name="ClubReport",
        ),
        migrations.DeleteModel(
            name="TournamentReport",
        ),
    ]
