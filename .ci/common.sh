# What the scripts in this folder share. Source it.

step() { printf '\n== %s\n' "$1"; }

install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

postgres_bin() { find /usr/lib/postgresql -name pg_ctl -printf '%h\n' 2>/dev/null | sort -V | tail -n 1 || true; }

# PostgreSQL and PgBouncer refuse to run as root.
unprivileged() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

free_port() {
  node -e 'const server = require("node:net").createServer().listen(0, "127.0.0.1", () => {
    process.stdout.write(String(server.address().port));
    server.close();
  })'
}

# Makes a cluster in the folder $cluster, which is stopped and deleted when the script ends.
create_postgres() {
  cluster=$(unprivileged mktemp -d /tmp/assay-postgres.XXXXXX)
  trap remove_postgres EXIT
  unprivileged "$(postgres_bin)/initdb" -D "$cluster" -U assay -A trust -E UTF8 --locale=C.UTF-8 --no-sync >/dev/null
}

# Starts it on $port, with any further settings.
start_postgres() {
  port=$(free_port)
  unprivileged "$(postgres_bin)/pg_ctl" -D "$cluster" -l "$cluster/log" -w start \
    -o "-c listen_addresses=127.0.0.1 -c port=$port -c unix_socket_directories=$cluster -c fsync=off $*"
}

remove_postgres() {
  unprivileged "$(postgres_bin)/pg_ctl" -D "$cluster" -m immediate stop >/dev/null || true
  rm -rf "$cluster"
}
