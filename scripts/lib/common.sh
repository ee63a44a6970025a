# shellcheck shell=bash
# Messages, paths and package installation shared by the scripts.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# Tools live outside the checkout, so that every clone on a machine shares one copy.
# Without HOME, the tilde is the account's home directory.
tools_dir=~/.cache
tools_dir=${CTS_TOOLS_DIR:-${XDG_CACHE_HOME:-$tools_dir}/hip-atomics-cts}
readonly source_dir tools_dir
export source_dir tools_dir

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

# Exit code 2 means that nothing was tested, as opposed to 1, a red gate.
die() {
  say "$*"
  exit 2
}

have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    die "this needs root, and sudo is not installed: $*"
  fi
}

# Replaces this script by a module of scripts/lib/cts.
run_python() {
  have python3 || die "this needs Python 3.9 or later, and there is no python3 on PATH"
  exec python3 "$source_dir/scripts/lib/run.py" "$@"
}

# Without Python a command cannot start, and the last run's results must not pass for this one's.
# $1 is the default results directory, if there is one, and the rest are the command's arguments.
void_results_without_python() {
  have python3 && return
  local default=$1 named='' argument previous=''
  shift
  for argument in "$@"; do
    [[ $argument != --*=* ]] || previous=${argument%%=*} argument=${argument#*=}
    case $previous in
      --build-dir | --tree) default=${CTS_RESULTS_DIR:-$argument/results} ;;
      --results-dir | -o | --output) named=$argument ;;
    esac
    case $argument in
      -h | --help | --build-only) return ;;
    esac
    previous=$argument
  done
  local run=${named:-$default}
  [[ -n $run && -f $run/results.json && ! -e $run/running ]] || return 0
  [[ ! -d $run/records ]] || : >"$run/running"
  mv "$run/results.json" "$run/previous-results.json"
  rm -f "$run"/{junit.xml,summary.txt,report.html}
}

# The same as run_python, for a command that builds, and so may install what it lacks.
build_with_python() {
  have python3 || install_packages python3
  run_python "$@"
}

# Succeeds if version $1 is $2 or later.
version_at_least() {
  [[ -n $1 ]] && printf '%s\n%s\n' "$2" "$1" | sort --check=quiet --version-sort
}

# Runs a command and shows its output only if it fails.
quietly() {
  local log status=0
  log=$(mktemp)
  "$@" >"$log" 2>&1 || status=$?
  ((status == 0)) || tail -n 40 "$log" >&2
  rm -f "$log"
  return "$status"
}

# Installs those of the named Debian packages that are missing.
install_packages() {
  have apt-get || die "install the equivalents of these Debian packages, then run again: $*"
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "installing Debian packages: ${missing[*]}"
  ((EUID == 0)) || have sudo || die "that needs root, and sudo is not installed"
  quietly as_root apt-get update || die "apt-get update failed"
  quietly as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}" ||
    die "could not install: ${missing[*]}"
}

debian_codename() {
  sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null
}

# The mirror that this machine's apt uses for its own release.
debian_mirror() {
  local mirror
  # shellcheck disable=SC2016 # apt expands these fields
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    "Release: $(debian_codename)" | sed -n 1p)
  [[ -n $mirror ]] || die "apt's configuration names no mirror for $(debian_codename)"
  printf '%s\n' "$mirror"
}

# Runs apt-get in the folder $1, with the lists that read_apt_lists put there. It needs no root.
private_apt() {
  (cd "$1" && apt-get -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Debug::NoLocking=1 "${@:2}")
}

# Downloads into the folder $1 the lists of type $2 (deb or deb-src) for the suites that follow.
read_apt_lists() {
  local mirror suite
  mirror=$(debian_mirror) || return 1
  mkdir -p "$1/lists/partial"
  for suite in "${@:3}"; do echo "$2 $mirror $suite main"; done >"$1/sources.list"
  # Behind a firewall that drops packets, apt would otherwise keep trying for minutes.
  quietly private_apt "$1" -o Acquire::Retries=0 -o Acquire::http::Timeout=10 \
    -o APT::Update::Error-Mode=any update
}
