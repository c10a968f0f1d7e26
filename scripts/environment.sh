# Sourced by the other scripts. `prepare [EXTRAS]` makes .venv and installs the project, unless that is done.
root=$(cd "$(dirname "$0")/.." && pwd)
bin="$root/.venv/bin"

find_python() {
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then return; fi
    done
    echo "asobiba needs Python 3.11 or later. Install it, or set PYTHON to its path." >&2
    exit 1
}

prepare() {
    stamp="$root/.venv/installed${1:+-$1}"
    wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
    if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && "$bin/python" -c '' 2>/dev/null; then return; fi
    echo "Installing into .venv; this takes a minute the first time." >&2
    if ! "$bin/pip" --version >/dev/null 2>&1; then
        find_python
        "$python" -m venv --clear "$root/.venv"
    fi
    "$bin/pip" install --quiet --disable-pip-version-check -c "$root/constraints.txt" -e "$root${1:+[$1]}"
    echo "$wanted" >"$stamp"
}
