import { command, type Helper } from "../cli/declare.js";
import { option, requiredOption, toggle, wholeNumber, withDefault } from "../cli/parameters.js";
import {
  acquireUpdateLock,
  DEFAULT_TTL_SECONDS,
  releaseUpdateLock,
  renewUpdateLock,
  type UpdateLockResult,
  updateLockResult,
  updateLockStatus,
} from "../skill/update-lock.js";

const parameters = {
  forgeDataFolder: requiredOption("The folder that holds each skill's working data"),
  skillName: requiredOption("The skill that the lock is for"),
  pid: wholeNumber("Hold the lock while this process lives, instead of as a lease"),
  ttl: withDefault(wholeNumber("The seconds that a lease lasts"), DEFAULT_TTL_SECONDS),
  token: option("The token that acquire printed, for renew and release"),
};
const held = { are: "another run holds the lock", in: ({ status }: UpdateLockResult) => status === "held" };
const notHolder = {
  are: "the token is not the holder's",
  in: ({ status }: UpdateLockResult) => status === "not-holder",
};

export const helper: Helper = {
  name: "update-lock",
  summary: "Keep two updates of one skill from running at once",
  exitStyle: "gate",
  commands: [
    command({
      name: "acquire",
      summary: "Take the lock, unless a live run has it",
      parameters,
      output: updateLockResult,
      example: "update-lock acquire --forge-data-folder forge --skill-name cart",
      findings: held,
      run: acquireUpdateLock,
    }),
    command({
      name: "renew",
      summary: "Start a lease's time again",
      parameters,
      output: updateLockResult,
      example: 'update-lock renew --forge-data-folder forge --skill-name cart --token "$TOKEN"',
      findings: notHolder,
      run: renewUpdateLock,
    }),
    command({
      name: "release",
      summary: "Give the lock up",
      parameters: { ...parameters, force: toggle("Clear the lock without its token, after a run has halted") },
      output: updateLockResult,
      example: 'update-lock release --forge-data-folder forge --skill-name cart --token "$TOKEN"',
      findings: notHolder,
      run: releaseUpdateLock,
    }),
    command({
      name: "status",
      summary: "Say whether the lock is held, and write nothing",
      parameters,
      output: updateLockResult,
      example: "update-lock status --forge-data-folder forge --skill-name cart",
      findings: held,
      run: updateLockStatus,
    }),
  ],
};
