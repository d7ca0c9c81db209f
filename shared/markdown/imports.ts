/** A name that one of a document's examples imports. */
export interface ExampleImport {
  name: string;
  module: string;
}

const FORMS = [
  /\bimport\s+(?:type\s+)?(?<names>[\w$*{][\w$\s,*{}]{0,1000}?)\s+from\s+["'](?<module>[^"'\s]+)/g,
  /\b(?:const|let|var)\s+(?<names>[\w$]+|\{[\w$\s,:]{0,1000}\})\s*=\s*require\(["'](?<module>[^"'\s]+)/g,
  /\bfrom\s+(?<module>[\w.]+)\s+import\s+(?<names>\([\w\s,]{0,1000}\)|[\w, ]+)/g,
  /\bimport\s+(?<module>[\w.]+)\s+as\s+(?<names>\w+)/g,
];

/** The imports of a document's JavaScript and Python examples. */
export function findImports(text: string): ExampleImport[] {
  return FORMS.flatMap((form) => [...text.matchAll(form)]).flatMap(({ groups: { names = "", module = "" } = {} }) =>
    (names.match(/[\w$]+/g) ?? []).filter((name) => name !== "as" && name !== "type").map((name) => ({ name, module })),
  );
}
