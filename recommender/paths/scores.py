"""How well each of the catalogue's objects suits a taste."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from recommender.paths.links import Floats
from recommender.ranking.taste import Taste
from recommender.ranking.utility import Facts, overall_utility, style_utility


@dataclass(frozen=True, eq=False)
class Scores:
    """Sent to each process once, so that a question carries a taste and not a score for every object."""

    items: Facts  # in the order of `Catalogue.items`
    offers: Facts  # those that set the scale of time and price

    def utility(self, taste: Taste) -> Floats:
        return overall_utility(self.items, taste, among=self.offers)

    def behind_utility(self) -> list[ArrayLike]:
        """All that `utility` reads apart from the taste."""
        items, scales = self.items, (self.offers.log_minutes, self.offers.log_price)
        least = [np.fmin.reduce(scale, initial=np.inf) for scale in scales]
        most = [np.fmax.reduce(scale, initial=-np.inf) for scale in scales]
        return [*items.suitability, items.quality, items.log_minutes, items.log_price, *least, *most]

    def style_fit(self, taste: Taste) -> Floats:
        return style_utility(self.items, taste)
