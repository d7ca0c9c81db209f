export interface Item {
  price: number;
  count: number;
}

export function total(items: Item[]): number {
  return items.reduce((sum, item) => sum + item.price * item.count, 0);
}

export function isEmpty(items: Item[]): boolean {
  return items.length === 0;
}
