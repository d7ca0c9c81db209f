/** The text form of a golden case; test/README.md describes it. */

export interface Section {
  kind: string;
  /** The path of a `file` section. */
  argument: string;
  body: string;
}

const HEADER = /^-- (file(?= \S)|setup|command|afterwards|exit|stdout|stderr|afterwards-stdout)(?: (.+))? --\n/m;
const FIRST_RESULT = /^-- exit --$/m;

/** The part that a person writes: everything above the recorded result. */
export function writtenPart(text: string): string {
  return text.split(FIRST_RESULT, 1)[0].replace(/(?<!\n)$/, "\n");
}

export function sectionsOf(text: string): Section[] {
  const [, ...parts] = text.split(HEADER);
  return Array.from({ length: parts.length / 3 }, (_, index) => {
    const [kind, argument = "", body] = parts.slice(index * 3, index * 3 + 3);
    return { kind, argument, body };
  });
}

export function bodyOf(sections: Section[], kind: string): string | undefined {
  return sections.find((section) => section.kind === kind)?.body;
}

/** Empty sections are left out. */
export function formatSections(bodies: Record<string, string>): string {
  return Object.entries(bodies)
    .filter(([, body]) => body !== "")
    .map(([kind, body]) => `-- ${kind} --\n${body.endsWith("\n") ? body : `${body}\n\\ no final newline\n`}`)
    .join("");
}
