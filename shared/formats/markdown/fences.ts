import type { Example } from "../../documents/model.js";

export type Fence = Omit<Example, "titles" | "headings" | "lead">;

const OPENING = /^([ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?)(`{3,}(?!`)(?=[^`]*$)|~{3,})(.*)$/s;
/** Fences that hold Markdown: MyST's admonitions and layouts, and Docusaurus's escape for JSX. */
const HOLDS_MARKDOWN =
  /^(?:mdx-code-block|\{(?:note|tip|hint|warning|caution|danger|error|important|attention|seealso|admonition|deprecated|version\w+|dropdown|tab[\w-]*|grid[\w-]*|card)\})/;

export interface Opening {
  /** The indentation and the marks of quotes and lists before it. */
  prefix: string;
  marker: string;
  info: string;
  holdsMarkdown: boolean;
}

export function openingOf(line: string): Opening | undefined {
  const [, prefix, marker = "", info = ""] = OPENING.exec(line) ?? [];
  if (prefix === undefined) return undefined;
  return { prefix, marker, info: info.trim(), holdsMarkdown: HOLDS_MARKDOWN.test(info.trim()) };
}

function languageOf(info: string): string {
  return /^(?:\{(?:code|code-block|code-cell|sourcecode)\})?[{.\s]*([\w+#-]*)/.exec(info)?.[1]?.toLowerCase() ?? "";
}

/** How much of a line belongs to what is around the fence. Undefined where its quote has ended. */
function marginOf(line: string, prefix: string): number | undefined {
  const quotes = prefix.split(">").length - 1;
  let at = 0;
  for (let seen = 0; seen < quotes; at++) {
    if (line[at] === ">") seen++;
    else if (line[at] !== " " && line[at] !== "\t") return undefined;
  }
  const end = at + prefix.length - prefix.lastIndexOf(">") - 1;
  while (at < end && (line[at] === " " || line[at] === "\t")) at++;
  return at;
}

/** Reads the fence that opens at an index. It may be indented by any amount, as it is inside tags and admonitions. */
export function readFence(lines: readonly string[], index: number, { prefix, marker, info }: Opening): Fence {
  const fence: Fence = { line: index + 1, lastLine: index + 1, language: languageOf(info), info, text: "", starts: [] };
  const body: string[] = [];
  for (let at = index + 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const margin = marginOf(line, prefix);
    if (margin === undefined) break;
    const text = line.slice(margin);
    fence.lastLine = at + 1;
    if (/^ {0,3}(?:`+|~+)\s*$/.test(text) && text.includes(marker)) break;
    body.push(text);
    fence.starts.push({ line: at + 1, column: margin + 1 });
  }
  if (body.length === 0) fence.starts.push({ line: index + 2, column: 1 });
  return { ...fence, text: body.join("\n") };
}
