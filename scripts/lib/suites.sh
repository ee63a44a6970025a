# shellcheck shell=bash

# Reads `apt-cache madison`, which lists the newest version first, and prints the suite to take HIP
# $1 from: "newest" or MAJOR.MINOR. Of suites that have the same version, testing is the steadiest.
suite_with_hip() {
  awk -v release="$1" '
    !found && (release == "newest" || index($3, release ".") == 1) { found = $3 }
    $3 == found && suite != "testing" { suite = $6; sub("/.*", "", suite) }
    END { print suite }'
}
