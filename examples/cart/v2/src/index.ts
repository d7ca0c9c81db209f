export interface Item {
  price: number;
  count: number;
}

export function total(items: Item[], taxRate: number): number {
  return items.reduce((sum, item) => sum + item.price * item.count, 0) * (1 + taxRate);
}

export function isEmpty(items: Item[]): boolean {
  return items.every((item) => item.count === 0);
}

export function cheapest(items: Item[]): Item | undefined {
  return items.toSorted((a, b) => a.price - b.price)[0];
}
