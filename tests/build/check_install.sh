#!/usr/bin/env bash
# Installs the real suite, moves it, and runs tests from there, one with its kernels compiled anew.
set -euo pipefail
readonly cmake=$1 ctest=$2 build_dir=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
readonly tree="$scratch/moved tree"

"$cmake" --install "$build_dir" --prefix "$scratch/installed" >/dev/null
mv "$scratch/installed" "$tree"
if grep -rlF "$build_dir" "$tree"/*.cmake "$tree/share/hip-atomics-cts/ctest"; then
  echo "these files name the build tree" >&2
  exit 1
fi

env -u CTS_RESULTS_DIR CTS_LEVEL=quick "$ctest" --test-dir "$tree" --output-on-failure \
  -R '^Unit_atomicAnd_(Positive_SameAddress|Negative_Parameters_RTC)$'
grep -q '"test": "Unit_atomicAnd_Positive' "$tree/results/results.json"
grep -q '"test": "Unit_atomicAnd_Negative' "$tree/results/results.json"
grep -qF "$tree/bin/hipsim" "$tree/results/results.json"
"$tree/share/hip-atomics-cts/scripts/summarize" "$tree/results" >/dev/null
echo '__attribute__((global)) void add(int* cell) { __sync_fetch_and_add(cell, 1); }' >"$scratch/a.hip"
# What it finds depends on the compiler.
"$tree/share/hip-atomics-cts/scripts/audit" "$scratch/a.hip" >"$scratch/audit" || (($? == 1))
grep -q ': judged 1 of 1 ' "$scratch/audit"
CTS_TOOLS_DIR=$scratch "$tree/share/hip-atomics-cts/scripts/run-tests" --compiler-flags -O1 -j 1 \
  'Unit___hip_atomic_fetch_or_Positive_Edge_Values - int' >/dev/null
