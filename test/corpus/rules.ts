/** How often each rule fired, given the ids that fired in each repository, and the rules that never did. */
export function ruleReport(fired: readonly (readonly string[])[], known: readonly string[]): string[] {
  const totals = new Map<string, { count: number; repositories: number }>();
  for (const ids of fired) {
    const seen = new Set<string>();
    for (const id of ids) {
      const { count, repositories } = totals.get(id) ?? { count: 0, repositories: 0 };
      totals.set(id, { count: count + 1, repositories: repositories + (seen.has(id) ? 0 : 1) });
      seen.add(id);
    }
  }
  const rows = [...totals]
    .sort(([a, first], [b, second]) => second.count - first.count || a.localeCompare(b))
    .map(([id, { count, repositories }]) => `${String(count).padStart(7)} ${String(repositories).padStart(13)}  ${id}`);
  const never = known.filter((id) => !totals.has(id)).sort();
  return ["  Fired  Repositories  Rule", ...rows, `Never fired: ${never.join(", ") || "none"}`];
}
