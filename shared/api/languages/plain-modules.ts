import { type FileStructure, isVisible } from "../../structure/model.js";
import type { Project } from "../../structure/project.js";
import { declaredBindings, scopeBindings } from "../bindings.js";
import type { Binding, EntryPoint, ModuleId, Modules, Outside } from "../modules.js";

/** Modules that are one file each. By itself it has no module system: a file offers what is visible in it. */
export class FileModules implements Modules {
  constructor(protected readonly project: Project) {}

  entryPoints(): EntryPoint[] {
    return [];
  }

  moduleOf(file: string): ModuleId {
    return file;
  }

  filesOf(file: ModuleId): string[] {
    return [file];
  }

  resolve(_: ModuleId, from: string): ModuleId | Outside {
    return { outside: from };
  }

  offered(file: ModuleId): Binding[] {
    return this.read(file, ({ declarations }) => declaredBindings(file, declarations.filter(isVisible)));
  }

  reachable(file: ModuleId): Binding[] {
    return this.scope(file);
  }

  scope(file: ModuleId): Binding[] {
    return this.read(file, (structure) => scopeBindings(file, structure));
  }

  protected read(file: string, bindings: (structure: FileStructure) => Binding[]): Binding[] {
    const structure = this.project.parsed(file);
    return structure ? bindings(structure) : [];
  }
}
