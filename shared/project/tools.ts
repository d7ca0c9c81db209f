import { uniqueBy } from "../core/collections.js";
import { extensionOf } from "../files/paths.js";
import { codeOf } from "./code-text.js";
import { fact, factOfFile } from "./facts.js";
import { Source, saysHidden } from "./settings/source.js";
import { isOwnCode } from "./settings/types.js";

export interface Tool {
  name: string;
  /** Deprecated or internal, so that no list need have it. */
  isHidden: boolean;
}

/** The MCP tools that some code registers. */
interface Registered {
  tools: Tool[];
  /** Whether it may register others, under names that it computes or takes from another server. */
  isOpen: boolean;
}

/** A match ends with the bracket around the tool's description. Sources: the README of each SDK and of FastMCP. */
const REGISTRATION: Record<string, RegExp> = {
  py: /@(?:\w+\.)*tool\b\(?|\.(?:add_tool|tool)\(|(?<!class )\b(?:MCP)?Tool\(/g,
  go: /(?<![\]*]|\w\.\w{0,30}\.)\bmcp\.Tool\{|\bmcp\.NewTool(?:WithRawSchema)?\(/g,
  rs: /#\[(?:rmcp::)?tool\b\(?|\bTool::new\(|(?<!-> |struct |impl |for )\bTool \{/g,
  ts: /\.(?:registerTool|registerToolTask|tool|addTool)(?:<[^(\n]{0,99}>)?\(/g,
};
const USES_SDK = /modelcontextprotocol|fastmcp|(?:from|import) mcp\b|mcp-go|\brmcp\b/i;
const TAKES_OTHERS =
  /\.(?:import_server|as_proxy|from_openapi|from_fastapi|add_provider|add_tool_transformation)\(|\bcreate_proxy\(|\.mount\([^)]{0,99}(?:prefix|namespace)|\b(?:mcp|server)\.mount\(|\._tools\[|\[\]\*?mcp\.Tool\{\s*\{/;
const LISTS_BY_HAND = /setRequestHandler\(\s*(?:ListToolsRequestSchema|["']tools\/list)|@\w+\.list_tools\(/;
const LITERAL = /^(["'`])([\w./-]+)\1(?:\.(?:into|to_string|to_owned)\(\))?\s*$/;

function partsAt(source: Source, opener: number): string[] {
  return source.pieces(opener, ",").map(({ start, end }) => source.code.slice(start, Math.min(end, start + 200)));
}

function nameAmong(parts: string[]): string | undefined {
  return parts
    .map((part) => /^["']?[nN]ame["']?(?:\s*[:=]\s*(.*)|\s*$)/s.exec(part))
    .find(Boolean)
    ?.at(1);
}

/** Undefined where the name is computed. */
function toolAt(source: Source, written: string, start: number): Tool | undefined {
  const last = start + written.length - 1;
  const hasParts = /[({]$/.test(written);
  const [first] = hasParts ? source.pieces(last, ",") : [];
  const parts = first ? partsAt(source, source.bare[first.start] === "{" ? first.start : last) : [];
  const given = nameAmong(parts) ?? (/^\w+\s*[:=]/.test(parts[0] ?? "") ? undefined : parts[0]);
  const end = hasParts ? source.closerOf(last) : last;
  const after = source.bare.slice(end, end + 1500);
  const isDecorator = /^[@#]/.test(written);
  const isByFunction = isDecorator && (given === undefined || (written[0] === "#" && nameAmong(parts) === undefined));
  const name = isByFunction ? /\b(?:def|fn) (\w+)/.exec(after)?.[1] : LITERAL.exec(given ?? "")?.[2];
  const docstring = isDecorator ? (/"""[^"]{0,200}/.exec(source.text.slice(end, end + 900))?.[0] ?? "") : "";
  const notes = source.notesAt(start) + source.code.slice(start, Math.min(end, start + 300)) + docstring;
  return name === undefined ? undefined : { name, isHidden: saysHidden(notes) };
}

/** The objects with a name and an `inputSchema`, which a low-level server lists by hand. */
function describedTools(source: Source): (Tool | undefined)[] {
  return [...source.code.matchAll(/\{(?=\s*["']?name["']?\s*[:,])/g)].flatMap(({ index }) =>
    partsAt(source, index).some((part) => /^["']?inputSchema\b/.test(part)) ? [toolAt(source, "{", index)] : [],
  );
}

function readTools(source: Source, extension: string): Registered {
  const pattern = REGISTRATION[extension] ?? REGISTRATION.ts ?? /$^/g;
  const registered = [...source.bare.matchAll(pattern)].map(({ 0: written, index }) => toolAt(source, written, index));
  const listsByHand = LISTS_BY_HAND.test(source.code);
  const found = [...registered, ...(listsByHand ? describedTools(source) : [])];
  const tools = found.filter((tool) => tool !== undefined);
  const gathers =
    listsByHand && (tools.length === 0 || /\btools\.(?:extend|push|concat)\(|tools:\s*\[\s*\.\.\./.test(source.bare));
  return { tools, isOpen: tools.length < found.length || gathers || TAKES_OTHERS.test(source.bare) };
}

const NONE: Registered = { tools: [], isOpen: false };

const toolsIn = factOfFile("tools", (facts, path): Registered => {
  const read = (text: string): Registered =>
    USES_SDK.test(text) || /\b(?:mcp|server)\.(?:tool|registerTool|addTool|add_tool)\b/.test(text)
      ? readTools(new Source(text, codeOf(facts, path)), extensionOf(path))
      : NONE;
  return (facts.tree.has(path) && facts.project.derive("tools", path, () => read(facts.textOf(path)))) || NONE;
});

/** The tools of all the project's MCP servers, and those of each file. */
export const ownTools = fact((facts) => {
  const mentioning = (words: string[]): string[] =>
    [...new Set(words.flatMap((word) => facts.filesMentioning(word)))].filter(isOwnCode).sort();
  const usesSdk = mentioning(["modelcontextprotocol", "mcp", "fastmcp", "rmcp"]).length > 0;
  const paths = usesSdk
    ? mentioning(["tool", "registerTool", "addTool", "NewTool", "list_tools", "setRequestHandler"])
    : [];
  const files = paths.map((path) => ({ path, ...toolsIn(facts, path) }));
  return {
    tools: uniqueBy(
      files.flatMap(({ path, tools }) => tools.map((tool) => ({ ...tool, path }))),
      ({ name }) => name,
    ),
    isOpen: files.some(({ isOpen }) => isOpen),
  };
});
