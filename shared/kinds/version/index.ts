import coerce from "semver/functions/coerce.js";
import { exceptions, rule } from "../../context/rule.js";
import { sortBy } from "../../core/collections.js";
import { holds, type Outcome, unknown } from "../../evidence/model.js";
import { folderOf, isWithin } from "../../files/paths.js";
import type { ProjectFacts } from "../../project/facts.js";
import { ownRepository } from "../../project/own-repository.js";
import { admits, ownPackages, versionedManifests } from "../../project/versions.js";
import { VALUE_CHANGED } from "../default/index.js";
import type { Absence, Breakage, Kind } from "../kind.js";
import { findVersions, type VersionReference } from "./find.js";

/** `current` is the package's version, or for Go the module's path. */
interface Current {
  path: string;
  current: string;
  by: string | undefined;
}
type Case = Absence<VersionReference, Current>;

const FOREIGN_VERSION = rule({
  id: "foreign-version",
  principle: "ours",
  reason: "no manifest of the project publishes that package with a version to compare",
  example: "`npm install react@17`",
});

const MAJOR = /\/v(\d+)(?=\/|$)/;
/** Tools write these into a new manifest, and a project that takes its version from a tag leaves them there. */
const FIRST_VERSION = /^(?:0\.0\.1|0\.1\.0|1\.0\.0)$/;

function testModule({ name, text }: VersionReference, facts: ProjectFacts): Outcome<Current> {
  const modules = versionedManifests(facts).flatMap(({ ecosystem, name: module, path }) =>
    ecosystem === "go" && module ? { module, path, stem: module.replace(/\/v\d+$/, "") } : [],
  );
  const own = sortBy(
    modules.filter(({ stem }) => isWithin(name, stem) || isWithin(name.replace(MAJOR, ""), stem)),
    ({ stem }) => -stem.length,
  );
  const [nearest] = own;
  if (nearest === undefined) return unknown(FOREIGN_VERSION);
  const found = own.find(({ module, stem }) => stem === nearest.stem && isWithin(name, module));
  if (found) return holds(`${found.path} declares ${found.module}`);
  const { path, module, stem } = nearest;
  // A folder of another major version may be a module that is kept elsewhere.
  if (!isWithin(name, stem)) return unknown(FOREIGN_VERSION);
  const by = /@v/.test(text) ? undefined : module + text.slice(stem.length).replace(/^\/v\d+(?=[/@]|$)/, "");
  return { state: "absent", isClosed: true, detail: { path, current: module, by } };
}

/** A hook's `rev` is always a pin, so only one of a former major version is wrong. */
function testHook({ name, text }: VersionReference, facts: ProjectFacts): Outcome<Current> {
  const isOwn = facts.tree.has(".pre-commit-hooks.yaml") && ownRepository(facts).names.has(name.toLowerCase());
  const [only, rival] = versionedManifests(facts).filter(
    ({ path, version, isPrivate }) => version && !isPrivate && folderOf(path) === "",
  );
  if (!isOwn || only?.version === undefined || rival) return unknown(FOREIGN_VERSION);
  const { path, version: current } = only;
  if ((coerce(text)?.major ?? 0) >= (coerce(current)?.major ?? 0)) return holds(`${path} has the version ${current}`);
  return { state: "absent", isClosed: true, detail: { path, current, by: undefined } };
}

/** A single bound, moved to the current version and as precise as it was. */
function moved(range: string, version: string): string | undefined {
  const [, operator, written] = /^((?:\^|~=?|==?|v)? ?)(\d+(?:\.\d+){0,2})$/.exec(range) ?? [];
  if (written === undefined) return undefined;
  const precision = operator?.startsWith("=")
    ? 3
    : Math.max(written.split(".").length, version.startsWith("0.") ? 2 : 1);
  return operator + version.split(".", precision).join(".");
}

function isAhead({ reference, absent }: Case): boolean {
  return coerce(reference.text)?.compare(coerce(absent.detail.current) ?? "0.0.0") === 1;
}

function describe({ reference, absent: { detail } }: Case): Breakage {
  const { name, text, line, column, ecosystem } = reference;
  const { path, current, by } = detail;
  const message =
    ecosystem === "go"
      ? `${path} declares the module \`${current}\`, so \`${text}\` fetches another major version`
      : `\`${text}\` shuts out the current version of ${name}, which ${path} gives as ${current}`;
  return {
    message,
    subject: name,
    suggestion: by,
    replacement: by === undefined ? undefined : { line, column, text, by },
  };
}

export const versionKind = {
  form: "version",
  reports: VALUE_CHANGED,
  find: findVersions,
  test(reference, { facts }) {
    const { ecosystem, name, text } = reference;
    if (ecosystem === "go") return testModule(reference, facts);
    if (ecosystem === "pre-commit") return testHook(reference, facts);
    const own = ownPackages(facts, ecosystem, name).flatMap(({ path, version }) =>
      version ? { path, current: version } : [],
    );
    const found = own.find(({ current }) => admits(ecosystem, text, current));
    if (found) return holds(`${found.path} has the version ${found.current}`);
    const [first] = own;
    if (first === undefined || admits(ecosystem, text, first.current) === undefined) return unknown(FOREIGN_VERSION);
    const by = moved(text, first.current);
    return {
      state: "absent",
      isClosed: true,
      detail: { ...first, by: by && admits(ecosystem, by, first.current) ? by : undefined },
    };
  },
  cases: (absence) => [absence],
  exceptions: exceptions<Case>([
    {
      id: "deliberate-version",
      principle: "asserted",
      reason: "the text is about an older version, or shows how to pin one",
      example: "For the old API, stay on `shop@2`.",
      applies: ({ reference }) => reference.isDeliberate,
    },
    {
      id: "any-version",
      principle: "asserted",
      reason: "it stands for any version, and the package has not reached it",
      example: '`shop = "1.2.3"`, where Cargo.toml has 0.16.1',
      applies: (each) => /^\W*1\.(?:2\.3|0\.0)$/.test(each.reference.text) && isAhead(each),
    },
    {
      id: "unreleased-version",
      principle: "unsupplied",
      reason: "the version in the manifest is a placeholder or a preview, so it is not the one that users install",
      example: "`npm install shop@2`, where package.json has 0.0.0 or 3.0.0-beta.1",
      applies(each) {
        if (each.reference.ecosystem === "go") return false;
        const { current } = each.absent.detail;
        return (
          !/^\d+(?:\.\d+)*$/.test(current) || /^[0.]+$/.test(current) || (isAhead(each) && FIRST_VERSION.test(current))
        );
      },
    },
  ]),
  describe,
} satisfies Kind<VersionReference, Current, Case>;
