from decimal import Decimal

import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import core.indexes
import lms.models.base
import lms.models.frameworks


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Company",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="company name")),
                (
                    "currency",
                    models.CharField(
                        default="EUR",
                        help_text="Costs are shown in it, and a price without a currency is taken to be in it.",
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Use a three-letter code in capitals, such as EUR."
                            )
                        ],
                        verbose_name="currency",
                    ),
                ),
                (
                    "hours_per_week",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="Turns a span such as “1 to 3 months” into an estimate of study time.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(60),
                        ],
                        verbose_name="study hours a week",
                    ),
                ),
                (
                    "auto_confirm_up_to",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Never: a manager confirms each"),
                            (1, "Level 1"),
                            (2, "Levels 1 and 2"),
                        ],
                        default=0,
                        verbose_name="confirm levels on completion",
                    ),
                ),
            ],
            options={
                "verbose_name": "company settings",
                "verbose_name_plural": "company settings",
            },
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=500, verbose_name="title")),
            ],
            options={
                "ordering": ["title"],
            },
        ),
        migrations.CreateModel(
            name="ImportPreset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("layout", models.CharField(max_length=64, unique=True)),
                ("options", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True, verbose_name="name")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                (
                    "threshold",
                    models.DecimalField(
                        decimal_places=2,
                        default=Decimal("80"),
                        help_text="The share of the role's levels that a person must hold to be ready for it.",
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="good enough at (%)",
                    ),
                ),
                (
                    "shipped",
                    models.BooleanField(
                        default=False, editable=False, verbose_name="European ICT role profile"
                    ),
                ),
                ("retired", models.BooleanField(default=False, verbose_name="retired")),
            ],
            options={
                "verbose_name": "role",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("key", models.CharField(editable=False, max_length=600, unique=True)),
                (
                    "url_pattern",
                    models.CharField(
                        blank=True,
                        help_text="For objects without a link of their own, such as https://example.com/courses/{id}",
                        max_length=500,
                        validators=[
                            django.core.validators.RegexValidator(
                                "(?i)^https?://\\S+\\Z", "Give a web address that starts with https://."
                            ),
                            django.core.validators.RegexValidator(
                                "\\{id\\}", "The pattern needs {id} in it."
                            ),
                        ],
                        verbose_name="link pattern",
                    ),
                ),
                (
                    "subscribed",
                    models.BooleanField(
                        default=False,
                        help_text="Its learning objects then cost nothing extra.",
                        verbose_name="we subscribe",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="Its learning objects are left out of plans.",
                        verbose_name="retired",
                    ),
                ),
                (
                    "trusted",
                    models.BooleanField(
                        default=False,
                        help_text="What its accounts publish, marks included, then reaches plans without your review.",
                        verbose_name="approve its offers in advance",
                    ),
                ),
                ("last_update", models.DateTimeField(editable=False, null=True, verbose_name="last update")),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                ("department", models.CharField(blank=True, max_length=200, verbose_name="department")),
                ("due", models.DateField(verbose_name="due date")),
                (
                    "opened_on",
                    models.DateField(
                        default=django.utils.timezone.localdate, editable=False, verbose_name="opened"
                    ),
                ),
                ("closed_on", models.DateField(blank=True, null=True, verbose_name="closed")),
            ],
            options={
                "verbose_name": "assessment round",
                "ordering": ["-due"],
            },
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                ("key", models.CharField(editable=False, max_length=300, unique=True)),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="Person",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "ident",
                    models.CharField(
                        default=lms.models.base.new_ident, max_length=255, unique=True, verbose_name="id"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=200, verbose_name="name")),
                (
                    "email",
                    models.EmailField(
                        blank=True, max_length=254, null=True, unique=True, verbose_name="email address"
                    ),
                ),
                ("password", models.CharField(default="!", max_length=128, verbose_name="password")),
                (
                    "department",
                    models.CharField(blank=True, db_index=True, max_length=200, verbose_name="department"),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("is_hr", models.BooleanField(default=False, verbose_name="HR manager")),
                ("is_teacher", models.BooleanField(default=False, verbose_name="teacher")),
                ("is_superuser", models.BooleanField(default=False, verbose_name="administrator")),
                (
                    "unread_languages",
                    models.JSONField(
                        blank=True, default=list, verbose_name="languages that they do not read"
                    ),
                ),
                (
                    "activist",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="activist",
                    ),
                ),
                (
                    "reflector",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="reflector",
                    ),
                ),
                (
                    "theorist",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="theorist",
                    ),
                ),
                (
                    "pragmatist",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pragmatist",
                    ),
                ),
                (
                    "manager",
                    models.ForeignKey(
                        blank=True,
                        limit_choices_to={"provider": None},
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="reports",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="line manager",
                    ),
                ),
                (
                    "chosen_profile",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lms.profile",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="people",
                        to="lms.profile",
                        verbose_name="target role",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        db_index=False,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="accounts",
                        to="lms.provider",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "people",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="ExchangeRate",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Use a three-letter code in capitals, such as EUR."
                            )
                        ],
                        verbose_name="one unit of",
                    ),
                ),
                (
                    "rate",
                    models.DecimalField(
                        decimal_places=6,
                        max_digits=14,
                        validators=[django.core.validators.MinValueValidator(Decimal("0.000001"))],
                        verbose_name="is worth",
                    ),
                ),
                (
                    "into",
                    models.CharField(
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Use a three-letter code in capitals, such as EUR."
                            )
                        ],
                        verbose_name="in",
                    ),
                ),
            ],
            options={
                "ordering": ["currency"],
                "constraints": [models.UniqueConstraint(fields=("currency", "into"), name="one_rate_a_pair")],
            },
        ),
        migrations.CreateModel(
            name="Framework",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.SlugField(
                        allow_unicode=True, max_length=60, unique=True, verbose_name="short name"
                    ),
                ),
                ("name", models.CharField(max_length=300, verbose_name="name")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                (
                    "ident",
                    models.CharField(blank=True, editable=False, max_length=255, verbose_name="id in files"),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Competence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=255, verbose_name="code")),
                ("name", models.TextField(verbose_name="name")),
                ("description", models.TextField(blank=True, verbose_name="description")),
                ("area", models.CharField(blank=True, max_length=100, verbose_name="area")),
                (
                    "levels",
                    models.JSONField(
                        default=lms.models.frameworks.one_level,
                        validators=[lms.models.frameworks.validate_levels],
                        verbose_name="defined levels",
                    ),
                ),
                ("position", models.PositiveIntegerField(default=0)),
                ("retired", models.BooleanField(default=False, verbose_name="retired")),
                (
                    "ident",
                    models.CharField(
                        blank=True, editable=False, max_length=36, verbose_name="id in CASE files"
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="children",
                        to="lms.competence",
                    ),
                ),
                (
                    "framework",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="competences",
                        to="lms.framework",
                    ),
                ),
            ],
            options={
                "ordering": ["framework_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="LearningObject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "ident",
                    models.CharField(
                        db_index=True, default=lms.models.base.new_ident, max_length=255, verbose_name="id"
                    ),
                ),
                ("title", models.CharField(max_length=500, verbose_name="title")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("online", "Online course"),
                            ("video", "Video"),
                            ("book", "Book"),
                            ("workshop", "Workshop"),
                            ("mentoring", "Mentoring"),
                            ("assignment", "Work assignment"),
                        ],
                        max_length=12,
                        verbose_name="kind",
                    ),
                ),
                (
                    "url",
                    models.CharField(
                        blank=True,
                        max_length=2000,
                        validators=[
                            django.core.validators.RegexValidator(
                                "(?i)^https?://\\S+\\Z", "Give a web address that starts with https://."
                            )
                        ],
                        verbose_name="link",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="Without a duration it is left out of plans.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="minutes",
                    ),
                ),
                (
                    "minutes_estimated",
                    models.BooleanField(default=False, verbose_name="the duration is an estimate"),
                ),
                (
                    "price",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="Empty means unknown; 0 means free.",
                        max_digits=12,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="price",
                    ),
                ),
                (
                    "currency",
                    models.CharField(
                        blank=True,
                        max_length=3,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Z]{3}\\Z", "Use a three-letter code in capitals, such as EUR."
                            )
                        ],
                        verbose_name="currency",
                    ),
                ),
                (
                    "rating",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="provider's rating",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        blank=True, help_text="A code such as en.", max_length=40, verbose_name="language"
                    ),
                ),
                ("difficulty", models.CharField(blank=True, max_length=60, verbose_name="difficulty")),
                ("released", models.DateField(blank=True, null=True, verbose_name="released")),
                ("retired", models.BooleanField(default=False, verbose_name="retired")),
                ("withdrawn", models.BooleanField(default=False, editable=False)),
                (
                    "position",
                    models.PositiveIntegerField(blank=True, null=True, verbose_name="place in the course"),
                ),
                (
                    "activist",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="suits activists",
                    ),
                ),
                (
                    "reflector",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="suits reflectors",
                    ),
                ),
                (
                    "theorist",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="suits theorists",
                    ),
                ),
                (
                    "pragmatist",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(5),
                        ],
                        verbose_name="suits pragmatists",
                    ),
                ),
                (
                    "skills",
                    models.TextField(
                        blank=True, help_text="Separated by semicolons.", verbose_name="provider's skills"
                    ),
                ),
                ("description", models.TextField(blank=True, verbose_name="description")),
                (
                    "course",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="parts",
                        to="lms.course",
                        verbose_name="course",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="learning_objects",
                        to="lms.provider",
                        verbose_name="provider",
                    ),
                ),
            ],
            options={
                "ordering": ["title"],
            },
        ),
        migrations.CreateModel(
            name="LevelRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(default=1, verbose_name="level")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("confirmed", "Confirmed"),
                            ("self", "Self-rating"),
                            ("completion", "Completed learning"),
                        ],
                        default="confirmed",
                        max_length=10,
                        verbose_name="source",
                    ),
                ),
                ("date", models.DateField(blank=True, null=True, verbose_name="date")),
                ("expires", models.DateField(blank=True, null=True, verbose_name="valid until")),
                ("evidence", models.TextField(blank=True, verbose_name="evidence")),
                (
                    "competence",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="records",
                        to="lms.competence",
                    ),
                ),
                (
                    "learning_object",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="level_records",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        blank=True,
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="records",
                        to="lms.tag",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(verbose_name="level")),
                ("proposed", models.BooleanField(default=False, verbose_name="began as a proposal")),
                (
                    "competence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="marks", to="lms.competence"
                    ),
                ),
                (
                    "learning_object",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="lms.learningobject",
                    ),
                ),
            ],
            bases=(lms.models.frameworks.AtDefinedLevel, models.Model),
        ),
        migrations.CreateModel(
            name="Ban",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="bans",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bans", to="lms.profile"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Progress",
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
                            ("started", "Started"),
                            ("completed", "Completed"),
                            ("declined", "Declined"),
                            ("known", "Already known"),
                        ],
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("date", models.DateField(default=django.utils.timezone.localdate, verbose_name="date")),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="progress",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="progress",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "progress",
            },
        ),
        migrations.AddField(
            model_name="course",
            name="provider",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="courses",
                to="lms.provider",
                verbose_name="provider",
            ),
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(max_length=2000, verbose_name="name in the other system")),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "learning_object",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.provider",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "names in other systems",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="ReportedCompletion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "source",
                    models.CharField(
                        choices=[("xapi", "xAPI"), ("file", "File")], max_length=4, verbose_name="source"
                    ),
                ),
                ("received", models.DateTimeField(auto_now_add=True, verbose_name="received")),
                ("date", models.DateField(verbose_name="completed on")),
                (
                    "named_by",
                    models.CharField(
                        choices=[
                            ("address", "Email address"),
                            ("sha1", "Hashed email address"),
                            ("account", "Id or user name"),
                            ("name", "Name"),
                        ],
                        max_length=7,
                        verbose_name="learner named by",
                    ),
                ),
                ("learner", models.CharField(max_length=500, verbose_name="learner")),
                ("learner_name", models.CharField(blank=True, max_length=200, verbose_name="learner's name")),
                ("home", models.CharField(blank=True, max_length=500, verbose_name="the account's site")),
                ("link", models.CharField(blank=True, max_length=2000, verbose_name="link")),
                ("ident", models.CharField(blank=True, max_length=2000, verbose_name="id")),
                ("title", models.CharField(blank=True, max_length=500, verbose_name="title")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("recorded", "Recorded"),
                            ("dismissed", "Dismissed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("counted", models.BooleanField(default=False, verbose_name="made the completion")),
                (
                    "earlier_state",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("started", "Started"),
                            ("completed", "Completed"),
                            ("declined", "Declined"),
                            ("known", "Already known"),
                        ],
                        max_length=10,
                    ),
                ),
                ("earlier_date", models.DateField(null=True)),
                (
                    "learning_object",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.provider",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="sender",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "completions reported by other systems",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Requirement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(verbose_name="target level")),
                (
                    "rank",
                    models.PositiveSmallIntegerField(
                        help_text="1 is the most important.",
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="rank",
                    ),
                ),
                ("mandatory", models.BooleanField(default=False, verbose_name="mandatory")),
                (
                    "competence",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="requirements",
                        to="lms.competence",
                        verbose_name="competence",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="requirements",
                        to="lms.profile",
                    ),
                ),
            ],
            options={
                "ordering": ["rank", "pk"],
            },
            bases=(lms.models.frameworks.AtDefinedLevel, models.Model),
        ),
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("self_rated_on", models.DateField(null=True, verbose_name="self-rating")),
                ("reviewed_on", models.DateField(null=True, verbose_name="manager's rating")),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assessments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reviewed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("records", models.ManyToManyField(related_name="assessments", to="lms.levelrecord")),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assessments",
                        to="lms.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ident", models.CharField(max_length=255, verbose_name="id")),
                ("title", models.CharField(max_length=500, verbose_name="title")),
                ("changes", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder)),
                (
                    "submitted_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="submitted"),
                ),
                ("rejection", models.TextField(blank=True, verbose_name="why it was rejected")),
                (
                    "provider",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="lms.provider",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="StackTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "requirement",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lms.requirement"
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="lms.tag"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="requirement",
            name="stack",
            field=models.ManyToManyField(blank=True, related_name="+", through="lms.StackTag", to="lms.tag"),
        ),
        migrations.CreateModel(
            name="ProfileTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="lms.tag"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="profile",
            name="tags",
            field=models.ManyToManyField(
                blank=True, related_name="profiles", through="lms.ProfileTag", to="lms.tag"
            ),
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("level", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "competence",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.competence",
                    ),
                ),
                (
                    "learning_object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "profile",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to="lms.profile",
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lms.tag",
                    ),
                ),
            ],
            bases=(lms.models.frameworks.AtDefinedLevel, models.Model),
        ),
        migrations.CreateModel(
            name="TagMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("taught", models.BooleanField(default=True, verbose_name="taught, not only used")),
                ("proposed", models.BooleanField(default=False, verbose_name="began as a proposal")),
                (
                    "learning_object",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tag_marks",
                        to="lms.learningobject",
                    ),
                ),
                (
                    "tag",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="marks", to="lms.tag"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="competence",
            constraint=models.UniqueConstraint(fields=("framework", "code"), name="one_code_a_framework"),
        ),
        migrations.AddConstraint(
            model_name="mark",
            constraint=models.UniqueConstraint(
                fields=("learning_object", "competence", "level"), name="one_mark_a_rung"
            ),
        ),
        migrations.AddConstraint(
            model_name="ban",
            constraint=models.UniqueConstraint(fields=("profile", "learning_object"), name="one_ban"),
        ),
        migrations.AddIndex(
            model_name="progress",
            index=models.Index(
                fields=["person", "state", "date", "learning_object"], name="progress_of_a_person"
            ),
        ),
        migrations.AddIndex(
            model_name="progress",
            index=models.Index(
                condition=models.Q(("state", "declined")),
                fields=["learning_object", "person"],
                name="declines",
            ),
        ),
        migrations.AddConstraint(
            model_name="progress",
            constraint=models.UniqueConstraint(fields=("person", "learning_object"), name="one_progress"),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(fields=["title", "id", "retired", "provider"], name="objects_by_title"),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=models.Index(fields=["provider", "retired", "minutes"], name="objects_in_use"),
        ),
        migrations.AddIndex(
            model_name="learningobject",
            index=core.indexes.ScanIndex(
                fields=[
                    "provider",
                    "title",
                    "id",
                    "retired",
                    "released",
                    "price",
                    "currency",
                    "ident",
                    "skills",
                ],
                name="objects_to_search",
            ),
        ),
        migrations.AddConstraint(
            model_name="learningobject",
            constraint=models.UniqueConstraint(fields=("provider", "ident"), name="one_id_a_provider"),
        ),
        migrations.AddConstraint(
            model_name="course",
            constraint=models.UniqueConstraint(fields=("provider", "title"), name="one_course_a_title"),
        ),
        migrations.AddIndex(
            model_name="person",
            index=models.Index(
                condition=models.Q(("provider__isnull", False)), fields=["provider"], name="provider_accounts"
            ),
        ),
        migrations.AddConstraint(
            model_name="person",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("provider", None),
                    models.Q(
                        ("is_hr", False),
                        ("is_superuser", False),
                        ("is_teacher", False),
                        ("manager", None),
                        ("profile", None),
                    ),
                    _connector="OR",
                ),
                name="a_provider_is_no_employee",
            ),
        ),
        migrations.AddConstraint(
            model_name="assessment",
            constraint=models.UniqueConstraint(fields=("round", "person"), name="one_assessment_a_round"),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("provider", "ident"), name="one_submission_an_offer"),
        ),
        migrations.AddConstraint(
            model_name="stacktag",
            constraint=models.UniqueConstraint(fields=("requirement", "tag"), name="one_tag_a_stack"),
        ),
        migrations.AddConstraint(
            model_name="requirement",
            constraint=models.UniqueConstraint(
                fields=("profile", "competence"), name="one_requirement_a_competence"
            ),
        ),
        migrations.AddConstraint(
            model_name="profiletag",
            constraint=models.UniqueConstraint(fields=("profile", "tag"), name="one_tag_a_profile"),
        ),
        migrations.AddIndex(
            model_name="levelrecord",
            index=models.Index(
                fields=[
                    "person",
                    "source",
                    "competence",
                    "tag",
                    "date",
                    "id",
                    "level",
                    "expires",
                    "learning_object",
                ],
                name="records_of_a_person",
            ),
        ),
        migrations.AddIndex(
            model_name="levelrecord",
            index=models.Index(
                condition=models.Q(("expires__isnull", False)),
                fields=["person", "expires"],
                name="records_that_expire",
            ),
        ),
        migrations.AddIndex(
            model_name="levelrecord",
            index=models.Index(
                condition=models.Q(("expires__isnull", False)), fields=["expires"], name="records_by_expiry"
            ),
        ),
        migrations.AddConstraint(
            model_name="levelrecord",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("competence__isnull", False), ("tag__isnull", True)),
                    models.Q(("competence__isnull", True), ("level__lte", 1), ("tag__isnull", False)),
                    _connector="OR",
                ),
                name="record_of_a_competence_or_a_tag",
                violation_error_message="Give either a competence with a level, or a tag with 1 or 0.",
            ),
        ),
        migrations.AddConstraint(
            model_name="approval",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("competence__isnull", False), ("level__isnull", False), ("tag__isnull", True)),
                    models.Q(("competence__isnull", True), ("level__isnull", True), ("tag__isnull", False)),
                    _connector="OR",
                ),
                name="approval_of_a_rung_or_a_tag",
                violation_error_message="Give either a competence with a level, or a tag.",
            ),
        ),
        migrations.AddConstraint(
            model_name="tagmark",
            constraint=models.UniqueConstraint(fields=("learning_object", "tag"), name="one_mark_a_tag"),
        ),
    ]
