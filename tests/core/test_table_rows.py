import datetime as dt

import django_tables2 as tables
from django.template import Context, Template

from core.table_rows import rows_html
from lms.models import Progress
from tests import factories

CELL_BY_CELL = Template(
    "{% for row in table.paginated_rows %}<tr>{% for column, cell in row.items %}"
    "<td {{ column.attrs.td.as_html }}>{{ cell }}</td>{% endfor %}</tr>\n{% endfor %}"
)


class EveryKindOfColumn(tables.Table):
    person = tables.Column(linkify=True)
    learning_object__title = tables.Column()
    person__manager__name = tables.Column(default="Nobody")
    learning_object__kind = tables.Column()
    state = tables.Column()
    get_state_display = tables.Column()
    date = tables.Column()
    note = tables.Column(attrs={"td": {"class": "wide-only"}})
    pk = tables.Column()
    made_up = tables.Column(empty_values=())

    def render_made_up(self, record):
        return f"<{record.state}>"


def test_rows_are_what_the_library_would_write(employee):
    for note in ["<b>Too long</b>", ""]:
        Progress.objects.create(
            person=employee,
            learning_object=factories.learning_object(kind="book"),
            state="known",
            date=dt.date(2026, 1, 2),
            note=note,
        )
    table = EveryKindOfColumn(Progress.objects.order_by("pk"))
    html = rows_html(table)
    assert html == CELL_BY_CELL.render(Context({"table": table}))
    assert "&lt;b&gt;Too long" in html
    assert "Already known" in html
