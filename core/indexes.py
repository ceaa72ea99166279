from typing import Any

from django.db import models


class ScanIndex(models.Index):
    """Orders by the fields up to `id`. Those after it spare SQLite the wide table when it reads every row.

    PostgreSQL goes without them, because it limits the size of an index entry.
    """

    def create_sql(self, model: Any, schema_editor: Any, using: str = "", **kwargs: Any) -> Any:
        whole = schema_editor.connection.vendor == "sqlite"
        fields = self.fields if whole else self.fields[: self.fields.index("id") + 1]
        return models.Index(fields=fields, name=self.name).create_sql(model, schema_editor, using, **kwargs)
