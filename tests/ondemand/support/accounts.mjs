// Real Unix accounts, which takes root or sudo without a password.
import { execFile, execFileSync } from "node:child_process";
import { promisify } from "node:util";

/** Every Debian has these two. */
export const ANA = "nobody";
export const BO = "daemon";

/** The program and the arguments that run a command as `user`. */
export function commandAs(user, ...command) {
  const group = execFileSync("id", ["-g", user], { encoding: "utf8" }).trim();
  const words = ["setpriv", `--reuid=${user}`, `--regid=${group}`, "--clear-groups", ...command];
  const [program, ...args] = process.getuid() === 0 ? words : ["sudo", "-n", ...words];
  return [program, args];
}

export async function runAs(user, ...command) {
  const { stdout } = await promisify(execFile)(...commandAs(user, ...command), { cwd: "/" });
  return stdout;
}
