from typing import Any

from core.commands import ProductCommand
from core.language import fetch_all, models_dir


class Command(ProductCommand):
    help = "Download the language models now, so that their first use does not have to."

    def handle(self, *args: Any, **options: Any) -> None:
        fetch_all()
        self.tell(f"The language models are ready. Downloads are kept in {models_dir()}.")
