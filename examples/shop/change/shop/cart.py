"""What a customer is about to buy."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal

from shop.order import Item


@dataclass
class Cart:
    """The items that a customer has chosen but not yet paid for."""

    updated_at: datetime
    items: list[Item] = field(default_factory=list)

    def add(self, item: Item) -> None:
        """Put an item in the cart, or raise its quantity if it is already there."""
        for held in self.items:
            if held.sku == item.sku:
                held.quantity += item.quantity
                return
        self.items.append(item)

    def remove(self, sku: str, quantity: int = 1) -> None:
        """Take `count` units of a product out of the cart."""
        for held in self.items:
            if held.sku == sku:
                held.quantity -= quantity
        self.items = [held for held in self.items if held.quantity > 0]

    def total(self) -> Decimal:
        prices = [item.price * item.quantity - item.discount for item in self.items]
        return sum(prices, Decimal(0))

    def is_abandoned(self, now: datetime) -> bool:
        idle = now - self.updated_at
        return idle > timedelta(days=7)

    def _key(self) -> str:
        skus = sorted(item.sku for item in self.items)
        return ",".join(skus)
