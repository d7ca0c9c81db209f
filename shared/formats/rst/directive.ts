import { hanging, indexFrom, isBlank, type Line, restOf } from "./lines.js";

/** A directive, whether reStructuredText or MyST spells it. */
export interface Directive {
  /** In lower case. */
  name: string;
  /** What follows its name, up to its options or a blank line. */
  head: Line[];
  options: Map<string, Line[]>;
  body: Line[];
}

export const FIELD = /^:(?![\s:])((?:[^:`\\]|\\.|:(?![\s`]|$)){1,200}):(?=\s|$)/;

/** The options that some lines start with. A value may go on in the lines below its name. */
export function optionsIn(lines: readonly Line[], mark = FIELD): Directive["options"] {
  const options: Directive["options"] = new Map();
  let value: Line[] = [];
  for (const line of lines) {
    const [whole, name] = mark.exec(line.text) ?? [];
    if (whole !== undefined && name !== undefined) {
      value = [restOf(line, whole.length)];
      options.set(name.toLowerCase(), value);
    } else value.push(line);
  }
  return options;
}

/** Those that take no argument, so that their body may start beside their name. */
const WITHOUT_ARGUMENT =
  /^(?:note|tip|hint|warning|caution|danger|error|important|attention|seealso|todo|epigraph|highlights|pull-quote|compound|parsed-literal|toctree|autosummary|glossary|hlist|tabs|tab-set)$/;

/** `first` is what follows the name on its line. */
export function directiveOf(name: string, first: Line, below: readonly Line[]): Directive {
  const lines = hanging(first, below);
  const gap = indexFrom(lines, 1, isBlank);
  const start = Math.min(
    gap,
    indexFrom(lines, 0, ({ text }) => FIELD.test(text)),
  );
  const [head, options, body] = [lines.slice(0, start), optionsIn(lines.slice(start, gap)), lines.slice(gap)];
  if (WITHOUT_ARGUMENT.test(name)) return { name, head: [], options, body: [...head, ...body] };
  return { name, head: head.filter((line) => !isBlank(line)), options, body };
}

export function textOf(lines: readonly Line[] = []): string {
  return lines
    .map(({ text }) => text)
    .join(" ")
    .trim();
}
