// One user's web server. OnDemand starts an nginx with Passenger for each user, as that user; here it
// is an Apache, because Debian has Passenger's module for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { commandAs, runAs } from "./accounts.mjs";

const APACHE = "/usr/sbin/apache2";
const MODULES = ["mpm_event", "authz_core", "alias", "env", "headers", "mime", "passenger"];

/** As apps/dashboard/config/initializers/content_security_policy.rb sets it, less the nonces. */
const DASHBOARD_POLICY =
  "default-src 'self'; font-src 'self' data:; img-src 'self' data:; object-src 'none'; " +
  "script-src 'self'; style-src 'self'; connect-src 'self'";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

function mount({ base, root, env }) {
  const variables = Object.entries(env).map(
    ([name, value]) => `SetEnv ${name} ${JSON.stringify(value)}`,
  );
  return `Alias ${base} ${root}/public
<Location ${base}>
PassengerBaseURI ${base}
PassengerAppRoot ${root}
PassengerAppGroupName ${base}
${variables.join("\n")}
</Location>`;
}

function configuration({ user, home, port, documents, node, apps }) {
  return `ServerName 127.0.0.1
Listen 127.0.0.1:${port}
PidFile ${home}/pid
ErrorLog ${home}/error.log
DefaultRuntimeDir ${home}
DocumentRoot ${documents}
${MODULES.map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
StartServers 1
TypesConfig /dev/null
AddType text/html .html
AddType text/css .css
AddType text/javascript .js
AliasMatch ^/$ ${documents}/index.html
<Location /strict>
Header set Content-Security-Policy "${DASHBOARD_POLICY}"
</Location>
PassengerRoot /usr/lib/ruby/vendor_ruby/phusion_passenger/locations.ini
PassengerInstanceRegistryDir ${home}
PassengerDataBufferDir ${home}
PassengerDisableSecurityUpdateCheck on
PassengerDisableAnonymousTelemetry on
PassengerUserSwitching off
PassengerDefaultUser ${user}
PassengerLoadShellEnvvars off
PassengerMaxInstancesPerApp 1
PassengerNodejs ${node}
${apps.map(mount).join("\n")}
`;
}

/** Serves `documents`, and each of `apps` at its `base`. The umask is 000, the worst that a site may have. */
export async function startPassenger({ user, folder, ...served }) {
  const home = join(folder, user);
  await mkdir(home);
  await chmod(home, 0o777);
  const port = await freePort();
  const file = join(folder, `${user}.conf`);
  await writeFile(file, configuration({ user, home, port, ...served }));

  const command = ["sh", "-c", 'umask 000; exec "$@"', "sh", APACHE, "-f", file, "-DFOREGROUND"];
  // Apache signals its whole process group when it stops.
  const apache = spawn(...commandAs(user, "setsid", "--wait", ...command), {
    cwd: "/",
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(apache, "exit");
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(origin, { method: "HEAD" }).catch(() => false))) {
    if (apache.exitCode !== null) {
      const log = await readFile(join(home, "error.log"), "utf8").catch(() => "");
      throw new Error(
        `Apache did not start as ${user}; docs/reference/ondemand.md lists its needs\n${log}`,
      );
    }
    await sleep(50);
  }
  return {
    origin,
    home,
    async stop() {
      await runAs(user, APACHE, "-f", file, "-k", "stop");
      await exited;
      // Passenger removes its own folder meanwhile.
      await runAs(user, "find", home, "-ignore_readdir_race", "-mindepth", "1", "-delete").catch(
        () => {},
      );
    },
  };
}
