import { blobsIn, missingIdsIn } from "./objects.js";
import type { Repository } from "./repository.js";
import { git, gitFailure, tryGit } from "./run.js";

/** A repository's blobs. Those that were announced with `request` are read together, at the first `read`. */
export class BlobStore {
  private readonly loaded = new Map<string, Buffer>();
  private readonly requested = new Set<string>();
  private readonly commits = new Set<string>();

  constructor(private readonly repository: Repository) {}

  request(commit: string, ids: Iterable<string>): void {
    this.commits.add(commit);
    for (const id of ids) if (!this.loaded.has(id)) this.requested.add(id);
  }

  read(commit: string, id: string): Buffer {
    if (!this.loaded.has(id)) {
      this.request(commit, [id]);
      this.fetchMissing();
      this.loadRequested();
    }
    const blob = this.loaded.get(id);
    if (blob === undefined) throw gitFailure(this.repository.folder, `blob ${id} is missing from the repository`);
    return blob;
  }

  private promisorRemote(): string | undefined {
    const pattern = "^(remote\\..*\\.promisor|extensions\\.partialclone)$";
    const settings = tryGit(this.repository.folder, ["config", "-z", "--get-regexp", pattern])?.stdout.toString();
    const match = /remote\.(.*)\.promisor\ntrue|extensions\.partialclone\n([^\0]+)/.exec(settings ?? "");
    return match?.[1] ?? match?.[2];
  }

  /** Left to itself, git would fetch each missing blob of a partial clone in a request of its own. */
  private fetchMissing(): void {
    const { folder } = this.repository;
    const remote = this.promisorRemote();
    if (remote === undefined) return;
    const objects = git(folder, ["rev-list", "--objects", "--missing=print", "--no-walk", ...this.commits]);
    const missing = missingIdsIn(objects).filter((id) => this.requested.has(id));
    if (missing.length === 0) return;
    const flags = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
    const args = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", ...flags, "--end-of-options", remote];
    git(folder, args, { input: `${missing.join("\n")}\n`, network: true });
  }

  private loadRequested(): void {
    const input = `${[...this.requested].join("\n")}\n`;
    this.requested.clear();
    const output = git(this.repository.folder, ["cat-file", "--batch", "--buffer"], { input });
    for (const [id, blob] of blobsIn(output)) this.loaded.set(id, blob);
  }
}
