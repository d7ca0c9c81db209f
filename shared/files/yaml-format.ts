import { isRecord } from "../core/collections.js";

/** How new YAML is spelled, so that it looks like the text around it. */
export interface YamlStyle {
  lineEnd: string;
  /** One level of indentation. */
  step: string;
  /** For a file whose encoding cannot hold every character. */
  asciiOnly: boolean;
}

/** Narrower than YAML 1.2 allows, because a YAML 1.1 reader takes `no`, `1_000` or a date for another type. */
function isPlain(text: string): boolean {
  return (
    /^\p{L}/u.test(text) && !/: | #|[:\s]$|[\p{C}\u2028\u2029]|^(?:[yn]|yes|no|on|off|true|false|null)$/iu.test(text)
  );
}

function quoted(text: string, { asciiOnly }: YamlStyle): string {
  const unsafe = asciiOnly ? /[^ -~]/gu : /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/gu;
  return JSON.stringify(text).replace(unsafe, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
  });
}

/** A value on one line. Within brackets every string is quoted, which keeps a document written as JSON valid JSON. */
export function inlineYaml(value: unknown, style: YamlStyle, inFlow = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => inlineYaml(item, style, true)).join(", ")}]`;
  if (isRecord(value))
    return `{${Object.entries(value)
      .map(([key, item]) => flowPair(key, item, style))
      .join(", ")}}`;
  if (typeof value !== "string") return JSON.stringify(value);
  return !inFlow && isPlain(value) && !(style.asciiOnly && /[^ -~]/.test(value)) ? value : quoted(value, style);
}

export function flowPair(key: string, value: unknown, style: YamlStyle): string {
  return `${quoted(key, style)}: ${inlineYaml(value, style, true)}`;
}

/** Whether a value takes lines of its own in block style. */
export function hasItems(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** A value in block style, starting in the first column. */
export function blockYaml(value: unknown, style: YamlStyle): string[] {
  if (Array.isArray(value) && hasItems(value)) {
    return value.flatMap((item) => blockYaml(item, style).map((line, index) => (index === 0 ? "- " : "  ") + line));
  }
  if (!isRecord(value) || !hasItems(value)) return [inlineYaml(value, style)];
  return Object.entries(value).flatMap(([key, item]) =>
    hasItems(item)
      ? [`${inlineYaml(key, style)}:`, ...blockYaml(item, style).map((line) => style.step + line)]
      : [`${inlineYaml(key, style)}: ${inlineYaml(item, style)}`],
  );
}
