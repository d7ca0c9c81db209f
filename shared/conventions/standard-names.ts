/** The names that languages and their standard libraries have. A project may have had its own of the same name. */

const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** What stands after one of these and a dot is never the project's. */
const STANDARD_OWNERS = words(`
  Array Buffer Date Deno Bun Intl JSON Map Math Number Object Promise React Reflect Set String Symbol console crypto
  document fs globalThis navigator process util window
  asyncio collections contextlib dataclasses datetime functools importlib itertools json logging os pathlib pytest re
  shutil socket ssl subprocess sys threading time typing unittest
  bufio bytes errors filepath fmt http io ioutil reflect slog strconv strings sync testing tls
  Arc Box Duration Option Result Vec std tokio serde System
`);

const BUILT_INS = words(`
  true false null undefined void any unknown never string number boolean object this self super async await import
  export default require module exports None True False nil int float bool str bytes list dict set tuple len print raw_input
  Array ArrayBuffer AbortController AbortSignal AggregateError AsyncGenerator AsyncIterable AsyncIterator BigInt Blob
  AsyncLocalStorage Buffer Date DataView DOMException Error Event EventEmitter EventSource EventTarget File FormData
  Function Headers HTMLElement IncomingMessage Map NonNullable Object Omit Partial Pick Promise PromiseLike RangeError
  ReadableStream Record ReferenceError RegExp Request RequestInit Response ReturnType ServerResponse Set String Symbol
  SyntaxError TextDecoder TextEncoder TransformStream TypeError Uint8Array URL URLSearchParams WeakMap WeakRef WeakSet
  WebSocket WritableStream XMLHttpRequest addEventListener clearInterval clearTimeout fetch forEach globalThis
  hasOwnProperty isArray localStorage nextTick parseFloat parseInt queueMicrotask sessionStorage setImmediate
  setInterval setTimeout startsWith endsWith structuredClone toJSON toString valueOf node_modules devDependencies
  peerDependencies optionalDependencies compilerOptions moduleResolution esModuleInterop
  AssertionError AttributeError BaseException CancelledError ConnectionError DeprecationWarning Exception
  BaseExceptionGroup ExceptionGroup FileExistsError LookupError RecursionError StopAsyncIteration UnicodeError
  FileNotFoundError ImportError IndexError KeyError KeyboardInterrupt ModuleNotFoundError NamedTuple NotImplemented
  NotImplementedError OSError PermissionError RuntimeError StopIteration TimeoutError TypedDict TypeVar ValueError
  HashMap HashSet PathBuf IntoIterator PartialEq ToString TryFrom FromStr to_string to_owned as_ref as_str
  ResponseWriter ServeHTTP MarshalJSON UnmarshalJSON camelCase PascalCase snake_case
`);

export function isStandardOwner(word: string): boolean {
  return STANDARD_OWNERS.has(word);
}

/** Python's special names count too. */
export function isBuiltIn(name: string): boolean {
  return BUILT_INS.has(name) || /^__\w+__$/.test(name);
}
