/** The type of a value. Lists and optional values are looked through. */
export interface TypeUse {
  name: string;
  /** How many maps with free keys lie around it. */
  maps: number;
}

export interface Field {
  /** Its key in a file, and then its aliases. */
  keys: string[];
  /** Its name in the code. */
  name: string;
  type?: TypeUse | undefined;
  /** Deprecated, internal or private, so that no list need have it. */
  isHidden: boolean;
  /** Whether a doc comment or a description explains it. */
  isDocumented: boolean;
}

/** A type with named keys, or an enum, as one file declares it. */
export interface KeyedType {
  /** One that is written in place is named after its owner and its key, as in `Config.server`. */
  name: string;
  sort: "record" | "enum";
  fields: Field[];
  /** The types whose keys it takes too. */
  bases: string[];
  /** Whether a file can be loaded into it. */
  isLoadable: boolean;
  /** Whether it may take keys that it does not list. */
  isOpen: boolean;
  /** Whether its keys may be spelled in another case, or with `-` for `_`. */
  isLoose?: boolean | undefined;
  /** Whether its file or package keeps it to itself. */
  isLocal?: boolean | undefined;
}

/** The keys that one place in a configuration file takes. */
export interface Keys {
  /** The type or the schema, for a message. */
  owner: string;
  names: string[];
  /** `declared`: the loader sees no other key. `assumed`: code may still look at one. `no`: it takes any. */
  closed: "declared" | "assumed" | "no";
  has(key: string): boolean;
  /** Undefined where nothing is known of the value. */
  below(key: string): Keys | undefined;
}
