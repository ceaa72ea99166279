import datetime

import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import recommender.agenda.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("lms", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DismissedDecline",
            fields=[
                (
                    "decline",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="dismissal",
                        serialize=False,
                        to="lms.progress",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MarkingRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level_1_minutes",
                    models.PositiveIntegerField(
                        default=90,
                        validators=[django.core.validators.MaxValueValidator(100000)],
                        verbose_name="least minutes for level 1",
                    ),
                ),
                (
                    "level_2_minutes",
                    models.PositiveIntegerField(
                        default=120,
                        validators=[django.core.validators.MaxValueValidator(100000)],
                        verbose_name="least minutes for level 2",
                    ),
                ),
                (
                    "level_3_minutes",
                    models.PositiveIntegerField(
                        default=180,
                        validators=[django.core.validators.MaxValueValidator(100000)],
                        verbose_name="least minutes for level 3",
                    ),
                ),
                (
                    "tag_minutes",
                    models.PositiveIntegerField(
                        default=120,
                        validators=[django.core.validators.MaxValueValidator(100000)],
                        verbose_name="least minutes to teach a tag",
                    ),
                ),
                (
                    "highest_level",
                    models.PositiveSmallIntegerField(
                        default=3,
                        help_text="Levels above 3 usually take mentoring or work.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="highest level to propose",
                    ),
                ),
                (
                    "max_age_years",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        default=5,
                        help_text="Counted back from the provider's newest release. Leave it empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="greatest age in years",
                    ),
                ),
                (
                    "skip_overviews",
                    models.BooleanField(
                        default=True, verbose_name="overviews, release news and exam practice award nothing"
                    ),
                ),
                (
                    "skip_narrow",
                    models.BooleanField(
                        default=True, verbose_name="narrow topics and later parts of a series award no level"
                    ),
                ),
                (
                    "english_only",
                    models.BooleanField(default=True, verbose_name="only listings in English award anything"),
                ),
                (
                    "own_technologies_only",
                    models.BooleanField(
                        default=True,
                        help_text="Without this, a Java developer may be sent to a Ruby course because it is shorter. Plans follow at once.",
                        verbose_name="accepted marks count only for roles whose technologies they fit",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "marking rules",
            },
        ),
        migrations.CreateModel(
            name="SummaryChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField()),
                ("taken", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="when")),
                ("summary", models.TextField(verbose_name="decision")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="who",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Embedding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("model", models.CharField(max_length=200)),
                ("digest", models.CharField(max_length=32)),
                ("vector", models.BinaryField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("model", "digest"), name="one_embedding_a_text")
                ],
            },
        ),
        migrations.CreateModel(
            name="PlanApproval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("approved", "Approved"),
                            ("replaced", "Replaced"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="approved",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                (
                    "approved_on",
                    models.DateField(default=django.utils.timezone.localdate, verbose_name="approved on"),
                ),
                ("due", models.DateField(verbose_name="due")),
                ("minutes", models.PositiveIntegerField(verbose_name="minutes")),
                ("cost", models.DecimalField(decimal_places=2, max_digits=18, verbose_name="cost")),
                ("unpriced_steps", models.PositiveIntegerField(verbose_name="steps without a price")),
                ("outgrown", models.BooleanField(default=False, editable=False)),
                (
                    "approved_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plan_approvals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lms.profile",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ApprovedStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="step")),
                ("minutes", models.PositiveIntegerField(verbose_name="minutes")),
                (
                    "price",
                    models.DecimalField(decimal_places=2, max_digits=18, null=True, verbose_name="price"),
                ),
                ("due", models.DateField(db_index=True, verbose_name="due")),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="lms.learningobject"
                    ),
                ),
                (
                    "approval",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="recommender.planapproval",
                    ),
                ),
            ],
            options={
                "ordering": ["approval_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="PlanChoice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "objective",
                    models.CharField(
                        choices=[("shortest", "Fastest"), ("cheapest", "Cheapest"), ("fit", "Best fit")],
                        max_length=10,
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plan_choice",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlanSummary",
            fields=[
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("objective", models.CharField(max_length=10)),
                ("signature", models.CharField(max_length=32)),
                ("confirmed_match", models.FloatField(null=True)),
                ("ready", models.BooleanField()),
                ("match_now", models.FloatField()),
                ("match_after", models.FloatField()),
                ("threshold_met", models.BooleanField()),
                ("reaches_role", models.BooleanField()),
                ("lacks_nothing", models.BooleanField()),
                ("step_count", models.PositiveIntegerField()),
                ("minutes", models.PositiveBigIntegerField()),
                ("known_cost", models.DecimalField(decimal_places=2, max_digits=24)),
                ("unpriced_steps", models.PositiveIntegerField()),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.profile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                (
                    "learning_object",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="proposal",
                        serialize=False,
                        to="lms.learningobject",
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "To review"),
                            ("nothing", "Awards nothing"),
                            ("accepted", "Accepted"),
                            ("corrected", "Corrected"),
                            ("rejected", "Rejected"),
                        ],
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("content", models.JSONField()),
                ("confidence", models.FloatField(verbose_name="confidence")),
                ("wording", models.CharField(max_length=32)),
                ("fingerprint", models.CharField(max_length=32)),
                ("taken_from", models.FloatField(null=True)),
                ("best_left", models.FloatField(db_index=True, null=True)),
            ],
            options={
                "ordering": ["-confidence", "learning_object_id"],
                "indexes": [
                    models.Index(
                        fields=["state", "-confidence", "learning_object"],
                        name="recommender_state_d07f69_idx",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PlanGap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(null=True)),
                ("people", models.PositiveIntegerField()),
                (
                    "competence",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.competence",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.profile"
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.tag"
                    ),
                ),
                ("proposals", models.ManyToManyField(related_name="gaps", to="recommender.proposal")),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("wording", models.CharField(max_length=32)),
                ("before", models.JSONField()),
                ("added", models.JSONField()),
                ("removed", models.JSONField()),
                ("verdicts", models.JSONField(null=True)),
                (
                    "decision",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="recommender.decision",
                    ),
                ),
                (
                    "proposal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="recommender.proposal",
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
                (
                    "stars",
                    models.PositiveSmallIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="rating",
                    ),
                ),
                (
                    "progress",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rating", to="lms.progress"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="SentBack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(default=django.utils.timezone.localdate, verbose_name="date")),
                ("comment", models.TextField(max_length=1000, verbose_name="comment")),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sent_back",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.profile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StepSwap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "chosen",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.learningobject"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="swaps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.profile"
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.learningobject"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredPlan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("objective", models.CharField(max_length=10)),
                ("fingerprint", models.CharField(max_length=32)),
                ("path", models.JSONField()),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plans",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.profile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StudyWeek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hours", models.FloatField(verbose_name="hours a week")),
                (
                    "days",
                    models.JSONField(
                        default=recommender.agenda.models.working_days, verbose_name="days, from 0 for Monday"
                    ),
                ),
                ("starts_at", models.TimeField(default=datetime.time(9, 0), verbose_name="starting at")),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SummaryGap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(null=True)),
                ("cause", models.CharField(max_length=12)),
                ("essential", models.BooleanField()),
                (
                    "competence",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.competence",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summary_gaps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.tag"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SummaryStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("minutes", models.PositiveIntegerField()),
                ("price", models.DecimalField(decimal_places=2, max_digits=24, null=True)),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.learningobject"
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="summary_steps",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tutorship",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tutorship",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tutor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tutees",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CriterionWeights",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "style",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(100)], verbose_name="style"
                    ),
                ),
                (
                    "quality",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(100)], verbose_name="quality"
                    ),
                ),
                (
                    "time",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(100)], verbose_name="time"
                    ),
                ),
                (
                    "price",
                    models.PositiveSmallIntegerField(
                        validators=[django.core.validators.MaxValueValidator(100)], verbose_name="price"
                    ),
                ),
                (
                    "person",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="criterion_weights",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "criterion weights",
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.comparison.Coalesce(
                            "person", 0, output_field=models.BigIntegerField()
                        ),
                        name="one_set_of_weights",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="MatchSpan",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateField()),
                ("until", models.DateField(null=True)),
                ("match", models.FloatField()),
                ("ready", models.BooleanField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="match_spans",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["since", "until", "person", "match", "ready"], name="spans_by_month")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="planapproval",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "approved")), fields=("person",), name="one_approved_plan"
            ),
        ),
        migrations.AddConstraint(
            model_name="approvedstep",
            constraint=models.UniqueConstraint(
                fields=("approval", "learning_object"), name="one_approved_step"
            ),
        ),
        migrations.AddConstraint(
            model_name="storedplan",
            constraint=models.UniqueConstraint(fields=("person", "profile", "objective"), name="one_plan"),
        ),
    ]
