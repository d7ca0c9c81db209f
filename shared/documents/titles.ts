/** The titles in a fence's info or a container's label: those in quotes or brackets, and the words after its name. */
export function titlesIn(label: string): string[] {
  const quoted = Array.from(label.slice(0, 400).matchAll(/"([^"]*)"|'([^']*)'|\[([^[\]]*)\]/g), (match) =>
    match.slice(1).join(""),
  );
  return label.startsWith("<") ? quoted : [...quoted, label.replace(/^\S+\s*/, "")];
}
