#!/usr/bin/env bash
# Runs an installed suite under Slurm, waits, and writes one report. Exits with the gate.
#
#   slurm-gate.sh TREE OUT shards 8          [CTEST_OPTION...]    a job array of 8 shards
#   slurm-gate.sh TREE OUT nodes 'gpu[1-4]'  [CTEST_OPTION...]    the whole suite on each node
#
# TREE is the installed suite, and OUT is a new directory for the results. The nodes must see both.
# sbatch takes its settings from the environment (SBATCH_PARTITION, SBATCH_GRES, SBATCH_TIMELIMIT),
# and so does the suite (CTS_LEVEL). A job that cannot end by GATE_DEADLINE is cancelled, and its
# shard or node is reported as missing.
set -euo pipefail
refuse() { echo "slurm-gate.sh: $*" >&2 && exit 2; }

if [[ ${1-} == --task ]]; then
  tree=$2 part=$3${SLURM_ARRAY_TASK_ID-}
  [[ -z ${SLURM_ARRAY_TASK_ID-} ]] || export CTS_SHARD=$SLURM_ARRAY_TASK_ID/$GATE_SHARDS
  # This starts HIP once, where ctest does for each test.
  (($# > 3)) || exec "$tree/share/hip-atomics-cts/scripts/run-tests" --results-dir "$part"
  # ctest keeps its logs in the tree, so each task gets a tree of links.
  mkdir "$part/tree"
  ln -s "$tree"/{bin,share,CTestCustom.cmake,CTestTestfile.cmake} "$part/tree"
  CTS_RESULTS_DIR=$part exec ctest --test-dir "$part/tree" --output-on-failure "${@:4}"
fi

[[ $# -ge 4 ]] || refuse "give TREE OUT shards N, or TREE OUT nodes LIST"
[[ -f $1/CTestTestfile.cmake ]] || refuse "$1 is not an installed suite"
[[ ! -e $2 ]] || refuse "$2 exists; name a new directory, so that no old result is counted"
tree=$(realpath "$1") out=$(realpath -m "$2") script=$(realpath "$0")
submit=(sbatch --wait --job-name=hip-atomics-cts --export=ALL --chdir="$out"
  --deadline="${GATE_DEADLINE:-now+12hours}")
export SBATCH_TIMELIMIT=${SBATCH_TIMELIMIT:-60} # a longer default would not fit the deadline
unset CTS_SHARD SLURM_ARRAY_TASK_ID

# A part's directory is made first, so that one which stays empty is missed.
if [[ $3 == shards && $4 =~ ^([1-9][0-9]{0,2}|1000)$ ]]; then
  for index in $(seq "$4"); do mkdir -p "$out/parts/shard-$index"; done
  GATE_SHARDS=$4 "${submit[@]}" --array="1-$4" \
    "$script" --task "$tree" "$out/parts/shard-" "${@:5}" &
elif [[ $3 == nodes ]] && nodes=$(scontrol show hostnames "$4") && [[ -n $nodes ]]; then
  for node in $nodes; do
    mkdir -p "$out/parts/$node"
    "${submit[@]}" --nodelist="$node" "$script" --task "$tree" "$out/parts/$node" "${@:5}" &
  done
else
  refuse "'$3 $4' is neither 'shards N', with N from 1 to 1000, nor 'nodes LIST'"
fi
wait

gate=0
"$tree/share/hip-atomics-cts/scripts/merge" --output "$out" "$out"/parts/* || gate=$?
[[ ! -f $out/results.json ]] || "$tree/share/hip-atomics-cts/scripts/report" "$out"
exit "$gate"
