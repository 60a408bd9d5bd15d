import type { StyleId } from '../../src/comments/types.ts';

/** A small project whose shapes are awkward to document. */
export interface Sample {
  language: string;
  style: StyleId;
  /** The first is judged; the others support it. */
  files: Record<string, string>;
  /** How many symbols it documents, and so how many must be written back. */
  documented: number;
}

const PYTHON = `from collections.abc import Iterator


class Cart:
    """Hold items."""

    def add(
        self,
        name: str,
        *tags: str,
        count: int = 1,
        **extras: dict[str, int],
    ) -> int | None:
        """Add an item."""
        if count < 0:
            raise ValueError(name)
        return count or None

    class Line:
        """Hold one item."""

        @staticmethod
        async def prices(limit: "int") -> Iterator[float]:
            """Yield prices."""
            for price in range(limit):
                yield price


def banner(width: int) -> str:
    """Draw a banner."""
    return """text""" * width
`;

const TYPESCRIPT = `declare const sealed: any;

/** Holds items. */
@sealed({
  deep: true,
})
export class Cart<T> {
  /** Adds an item. */
  add({ item }: { item: T }, [first]: T[], count = 1, ...tags: string[]): number {
    if (count < 0) throw new RangeError(tags.join());
    return item === first ? 0 : count;
  }
}

/** Has a price. */
export interface Priced {
  /** Converts the price. */
  convert(currency?: string): Promise<number>;
}

/** Sums prices. */
export const total = async <P>(prices: Map<P, number>): Promise<number> => [...prices.values()].reduce((a, b) => a + b);
`;

const SOLIDITY = `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @dev Holds funds.
contract Vault {
    /// @dev Funds moved.
    event Moved(address indexed to, uint256);
    /// @dev Too little.
    error Short(uint256 needed);
    /// @dev A share.
    struct Share { uint256 size; }

    uint256 private held;

    /// @dev Opens it.
    constructor(uint256 start) { held = start; }

    /// @dev Checks funds.
    modifier covered(uint256 amount) {
        if (amount > held) revert Short(amount);
        _;
    }

    /// @dev Splits funds.
    function split(uint256 amount, uint256) external covered(amount) returns (uint256 left, bool, uint256 taken) {
        held -= amount;
        return (held, true, amount);
    }

    /// @dev Takes funds.
    receive() external payable { held += msg.value; }
}

/// @dev Halves a number.
function half(uint256 value) pure returns (uint256) {
    uint256 part = value / 2;
    return part;
}
`;

const GO = `package cart

type (
	// Item is for sale.
	Item struct{ Price int }
	// Pricer gives prices.
	Pricer interface{ ~int }
)

// Cart holds items.
type Cart[T any] struct{ items []T }

// Add adds items.
//
//go:noinline
func (c *Cart[T]) Add(items ...T) (count int, err error) {
	c.items = append(c.items, items...)
	return len(c.items), nil
}

// New makes a cart.
func New[T any]() *Cart[T] { return &Cart[T]{} }
`;

const JAVA = `import java.io.IOException;
import java.util.List;

/** Holds items. */
@SuppressWarnings({
  "unused",
})
public class Cart<T> {
  /** Makes a cart. */
  public Cart(int size) {}

  /** Adds items. */
  @SafeVarargs
  public final <U extends T> List<U> add(int[] counts, U... items) throws IOException {
    if (counts.length == 0) throw new IllegalArgumentException();
    return List.of(items);
  }

  /** One line. */
  public record Line<P>(P price, int count) {}

  /** Listens. */
  public interface Listener {
    /** Hears. */
    void hear(String news);
  }
}
`;

const RUST = `/// Holds items.
#[derive(Default)]
pub struct Cart<T> {
    items: Vec<T>,
}

impl<T> Cart<T> {
    /// Adds an item.
    #[inline]
    pub fn add(&mut self, item: T, (low, high): (usize, usize)) -> Result<usize, String> {
        assert!(low <= high);
        self.items.push(item);
        Ok(self.items.len())
    }
}

/// Has a price.
pub trait Priced {
    /// Gives the price.
    fn price(&self) -> u32;
}

/// A way to pay.
pub enum Payment {
    Cash,
}
`;

export const SAMPLES: Sample[] = [
  ...(['google', 'numpy', 'sphinx'] as const).map((style) => ({
    language: 'python',
    style,
    files: { 'cart.py': PYTHON },
    documented: 5,
  })),
  // As Windows editors save it.
  {
    language: 'typescript',
    style: 'tsdoc',
    files: { 'cart.ts': `\uFEFF${TYPESCRIPT.replaceAll('\n', '\r\n')}` },
    documented: 5,
  },
  { language: 'solidity', style: 'natspec', files: { 'Vault.sol': SOLIDITY }, documented: 9 },
  { language: 'go', style: 'godoc', files: { 'cart.go': GO, 'go.mod': 'module cart\n\ngo 1.19\n' }, documented: 5 },
  { language: 'java', style: 'javadoc', files: { 'Cart.java': JAVA }, documented: 6 },
  {
    language: 'rust',
    style: 'rustdoc',
    files: { 'src/lib.rs': RUST, 'Cargo.toml': '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n' },
    documented: 5,
  },
];
