"""Orders that customers have placed."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal


@dataclass
class Item:
    """One product in a cart or an order, with its quantity."""

    sku: str
    price: Decimal
    quantity: int = 1
    discount: Decimal = Decimal(0)


@dataclass
class Order:
    """The items that a customer has paid for."""

    placed_at: datetime
    items: list[Item] = field(default_factory=list)

    def total(self) -> Decimal:
        """Sum the prices of the order's items, after discounts."""
        prices = [item.price * item.quantity - item.discount for item in self.items]
        return sum(prices, Decimal(0))

    def find(self, sku: str) -> Item | None:
        """Return the item with the given SKU, or None if the order has none."""
        for item in self.items:
            if item.sku == sku:
                return item
        return None

    def is_refundable(self, now: datetime) -> bool:
        """Tell whether the order was placed less than 30 days ago."""
        age = now - self.placed_at
        return age < timedelta(days=30)
