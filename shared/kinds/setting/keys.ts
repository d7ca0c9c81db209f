/**
 * Lists the keys of a sample. Samples are often abridged or cut from a larger file, so no parser would take them.
 * A list adds nothing to a key's path.
 */
export interface Key {
  path: string[];
  offset: number;
}

const DEEPEST = 20;

function jsonKeys(text: string): Key[] {
  const keys: Key[] = [];
  const open: string[][] = [];
  let latest: string[] = [];
  const tokens = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|(?:"((?:[^"\\\n]|\\.)*)"?|'([^'\n]*)'?|([\w$]+))(\s*:)?|[{}[\]]/g;
  for (const { 0: token, 1: double, 2: single, 3: bare, 4: colon, index } of text.matchAll(tokens)) {
    if (token === "{" || token === "[") open.push(latest);
    else if (token === "}" || token === "]") latest = open.pop() ?? [];
    else if (colon !== undefined) {
      latest = [...(open.at(-1) ?? []), double ?? single ?? bare ?? ""];
      keys.push({ path: latest, offset: index + Number(bare === undefined) });
    }
    if (open.length > DEEPEST) return [];
  }
  return keys;
}

function yamlKeys(text: string): Key[] {
  const keys: Key[] = [];
  const open: { indent: number; key: string }[] = [];
  let valueIndent = Number.POSITIVE_INFINITY;
  for (const { 0: line, index } of text.matchAll(/^.*$/gm)) {
    const margin = line.search(/\S/);
    if (margin < 0 || margin > valueIndent || line[margin] === "#") continue;
    const [, lead = "", quote = "", key, value = ""] =
      /^( *(?:- +){0,9})(["']?)([^\s#"'{[-](?:[^:"']|:(?=\S)){0,200})\2:(?: +(.*)|$)/.exec(line) ?? [];
    valueIndent = /^ *- +[|>{["']/.test(line) && key === undefined ? margin : Number.POSITIVE_INFINITY;
    if (key === undefined) continue;
    while ((open.at(-1)?.indent ?? -1) >= lead.length) open.pop();
    open.push({ indent: lead.length, key });
    if (open.length > DEEPEST) return [];
    keys.push({ path: open.map((each) => each.key), offset: index + lead.length + quote.length });
    // What is indented below a key with a value is the rest of that value.
    if (!/^(?:&\S+\s*)?(?:#|$)/.test(value)) valueIndent = lead.length;
  }
  return keys;
}

const TOML_NAME = String.raw`(?:[\w$-]+|"[^"\n]*"|'[^'\n]*'|<[^>\n]*>)`;
const TOML_PATH = String.raw`${TOML_NAME}(?:\.${TOML_NAME}){0,${DEEPEST}}`;
const TOML_TOKEN = String.raw`"""[\s\S]*?(?:"""|$(?![^]))|'''[\s\S]*?(?:'''|$(?![^]))|#.*|(${TOML_PATH})([ \t]*=)?|[{}[\]]`;

function tomlKeys(text: string): Key[] {
  const keys: Key[] = [];
  const open: string[][] = [];
  let [table, latest]: [string[], string[]] = [[], []];
  let isHeader = false;
  for (const { 0: token, 1: dotted, 2: equals, index } of text.matchAll(new RegExp(TOML_TOKEN, "gm"))) {
    if (token === "{" || token === "[") {
      if (open.length === 0) isHeader = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, index - 40), index));
      open.push(latest);
    } else if (token === "}" || token === "]") {
      latest = open.pop() ?? [];
      isHeader &&= open.length > 0;
    } else if (dotted !== undefined && (isHeader || equals !== undefined)) {
      latest = isHeader ? [] : (open.at(-1) ?? table);
      for (const { 0: name, index: at } of dotted.matchAll(new RegExp(TOML_NAME, "g"))) {
        const isQuoted = /^["']/.test(name);
        latest = [...latest, isQuoted ? name.slice(1, -1) : name];
        keys.push({ path: latest, offset: index + at + Number(isQuoted) });
      }
      if (isHeader) table = latest;
    }
    if (open.length > DEEPEST) return [];
  }
  return keys;
}

export function keysIn(language: string, text: string): Key[] {
  if (/^json[c5]?$/.test(language)) return jsonKeys(text);
  if (/^ya?ml$/.test(language)) return yamlKeys(text);
  return language === "toml" ? tomlKeys(text) : [];
}
