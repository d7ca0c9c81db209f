import { remember } from "../../core/collections.js";
import { partsOf } from "../../core/spelling.js";
import { extensionOf } from "../../files/paths.js";
import { calleeAround, textBefore } from "../../project/brackets.js";
import { type CodeText, codeOf, type StringLiteral } from "../../project/code-text.js";
import { fact, factOfFile } from "../../project/facts.js";

/** What a file has to do with environment variables. */
export interface VariableFile {
  read: string[];
  /** Those that it gives a value, for a library or another process to read. */
  written: string[];
  /** Every name in capitals, outside comments. */
  mentioned: string[];
  /** What a framework puts before the name of each setting, as `APP_`. */
  prefixes: string[];
  /** The fixed parts of names that are built at run time, as `APP_` or `_URL`. */
  fragments: string[];
}

const CAPITALS = /(?<![\w])[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+\b/g;
const PROPERTY = /(?<!delete \w{1,9}\.)\b(?:env|ENV)\??\.([A-Z]\w+)\b(?! ?=[^=])/g;
const DESTRUCTURED = /\{([^{}]{1,600})\} ?= ?(?:process|import\.meta|Bun)\.env\b/g;
const EXPANDED = /\$\{?([A-Z]\w+)/g;
const TAGGED = /\benv(?:config)?:"([A-Z]\w+)/g;
const BEFORE_NAME = /env\w*(?:: ?&?\w+)?(?:\[| ?[=:] ?(?:\[|\[\]string\{)?)\s*$/i;
const WRITING = /(?:set|put|remove|del|stub|unset)_?(?:env|var)|\.pop$/i;
const WRITTEN =
  /(?:\b(?:set_?(?:env|var)|putenv|env\w*\.(?:set(?:default)?|insert|put)|(?<=\.)env)\(\s*["'](?=\w+["'],)|env\w*(?:\.|\[["'])(?=\w+(?:["']\])? ?(?:\?\?|\|\|)?=[^=])|\bappend\([\w.()]+, ?(?:fmt\.Sprintf\()?"(?=\w+=))(\w+)/gi;
const PREFIX =
  /(?:env_?(?:var_?)?prefix\w*["']?\s*[(=:]\s*|\.env\((?=["']\w+["']\))|envconfig\.\w*Process\(|(?:Env::prefixed|Environment::with_prefix|env\.Provider)\()["']([a-z]\w*)["']/gi;
const FRAGMENT = /(?<!\w)([A-Z][A-Z\d_]*_)(?=$|\$?\{|%[sv])|(?<=^|\}|%[sv])(_[A-Z][A-Z\d_]*)$/g;
const READ_BY_NAME =
  /\b(?:[gG]etenv\(|LookupEnv\(|environ(?:\.get\(|\[)|process\.env\[|env::var(?:_os)?\(&?)[a-z]\w*[,)\]]/;
const SETTINGS_FIELD = /^ {2,4}(\w+): /gm;

function captured(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([whole, first, second]) => first ?? second ?? whole);
}

/** In a file with a helper that reads whatever name it is given, any call may be to that helper. */
function isRead({ value, start, end }: StringLiteral, { code, bare }: CodeText, hasHelper: boolean): boolean {
  if (!/^[A-Z][A-Z\d_]*[A-Z\d]$/.test(value) || /^\] ?=[^=]/.test(code.slice(end, end + 5))) return false;
  if (BEFORE_NAME.test(textBefore(code, start)) || /^ (?:not )?in os\.environ/.test(code.slice(end, end + 20)))
    return true;
  const callee = calleeAround(bare, start);
  return (/env/i.test(callee) || (hasHelper && /^\w+$/.test(callee))) && !WRITING.test(callee) && callee !== ".env";
}

/** The settings that a framework reads by their names: viper's keys, and the fields of pydantic's settings. */
function settingsIn({ code, bare }: CodeText): string[] {
  const keys = captured(code, /\b(?:viper|v)\.(?:Get\w*|Bind\w+|SetDefault|IsSet|UnmarshalKey)\("([\w.-]+)"/g);
  const classes = bare.split(/^(?=\S)/m).filter((part) => /^class \w+\([^)]*Settings\b/.test(part));
  const fields = classes.flatMap((part) => captured(part.replaceAll("\t", "  "), SETTINGS_FIELD));
  return [...keys, ...fields].map((name) => partsOf(name).join("_").toUpperCase());
}

function readVariables(path: string, text: CodeText): VariableFile {
  const { code, strings } = text;
  const prefixes = captured(code, PREFIX).map((prefix) => prefix.toUpperCase().replace(/_?$/, "_"));
  const settings = settingsIn(text);
  const hasHelper = READ_BY_NAME.test(text.bare);
  const assigned = new Set(captured(code, /^\s?(?:local |readonly )?(\w+)=(?!"?\$\{\1\b)/gm));
  const read = [
    ...captured(code, PROPERTY),
    ...captured(code, TAGGED),
    ...captured(code, DESTRUCTURED).flatMap((names) => captured(names, CAPITALS)),
    ...strings.filter((literal) => isRead(literal, text, hasHelper)).map(({ value }) => value),
    ...(/^(?:sh|bash|zsh)$/.test(extensionOf(path))
      ? captured(code, EXPANDED).filter((name) => !assigned.has(name))
      : []),
    ...(prefixes.length > 0 ? prefixes : [""]).flatMap((prefix) => settings.map((name) => prefix + name)),
  ];
  return {
    read: [...new Set(read)],
    written: [...new Set(captured(code, WRITTEN))],
    mentioned: [...new Set(captured(code, CAPITALS))],
    prefixes,
    fragments: [...new Set(strings.flatMap(({ value }) => (value.length < 80 ? captured(value, FRAGMENT) : [])))],
  };
}

const NONE: VariableFile = { read: [], written: [], mentioned: [], prefixes: [], fragments: [] };
const known = fact(() => new Map<string, VariableFile>());

export const variablesIn = factOfFile("variables", (facts, path): VariableFile => {
  const read = (): VariableFile => readVariables(path, codeOf(facts, path));
  return remember(
    known(facts),
    path,
    () => (facts.tree.has(path) && facts.project.derive("variables", path, read)) || NONE,
  );
});
