from django.db.models import Func, IntegerField, QuerySet, Subquery


def count_of(rows: QuerySet) -> Subquery:
    """For an annotation, of rows that are filtered by an `OuterRef`. Unlike `Count` it needs no grouping."""
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT", output_field=IntegerField())))
