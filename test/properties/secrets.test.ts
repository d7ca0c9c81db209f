import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../shared/freshness/environment/secrets.js";
import "../support/seed.js";

const SHAPES: ((secret: string, program: string) => unknown)[] = [
  (secret, command) => ({ command, env: { ANY: secret }, headers: { Any: secret } }),
  (secret, program) => ({ url: `https://me:${secret}@example.com/${program}?api_key=${secret}` }),
  (secret, program) => ({ args: ["--token", secret, `--client-secret=${secret}`, "-e", `ANY=${secret}`, program] }),
  (secret, program) => ({ args: ["--header", `X-Any: ${secret}`, `ghp_0000${secret}`, program] }),
  (secret, program) => ({ args: ["-c", `API_TOKEN=${secret} ${program}`] }),
  (secret, program) => ({ command: `API_TOKEN=${secret} ${program} --password '${secret} x'` }),
  (secret, program) => ({ command: `"$DIR"/curl -H "Authorization: Basic ${secret}" -u me:${secret} ${program}` }),
  (secret, program) => ({ command: `curl -d '{"token": "${secret}"}' | ${program}` }),
  (secret, program) => ({ command: `--token=${secret} ${program}` }),
  (secret, program) => ({ deep: [{ oauth: { clientSecret: secret, provider: program } }] }),
];

test("a secret leaves no trace, and what stands beside it still counts", () => {
  const secret = fc.stringMatching(/^[A-Za-z0-9_]{4,30}$/);
  fc.assert(
    fc.property(fc.constantFrom(...SHAPES), secret, secret, (shape, one, other) => {
      expect(redact(shape(one, "run"))).toEqual(redact(shape(other, "run")));
      expect(redact(shape(one, "run"))).not.toEqual(redact(shape(one, "walk")));
    }),
  );
});
