# shellcheck shell=bash
# Debian 12's CMake cannot drive its own HIP compiler, and its Catch2 is version 2. Newer ones are
# unpacked from bookworm-backports into a folder, which needs no root and changes nothing else.

# shellcheck disable=SC2154 # tools_dir comes from common.sh
readonly backports_dir=$tools_dir/backports

unpack_backports() {
  say "unpacking CMake and the suite's libraries from bookworm-backports into $backports_dir"
  local work archive
  mkdir -p "$tools_dir" && work=$(mktemp -d "$backports_dir.XXXXXX") || return 1
  mkdir "$work/root"
  if ! read_apt_lists "$work" deb bookworm bookworm-backports ||
    ! quietly private_apt "$work" download -t bookworm-backports cmake cmake-data libcatch2-dev \
      libtomlplusplus-dev nlohmann-json3-dev; then
    rm -rf "$work"
    return 1
  fi
  for archive in "$work"/*.deb; do dpkg -x "$archive" "$work/root"; done
  # Another run may have finished first, or the folder may lack a library.
  mv --no-target-directory "$work/root" "$backports_dir" 2>/dev/null ||
    cp --archive --no-clobber "$work/root/." "$backports_dir" || return 1
  rm -rf "$work"
}

# Puts the backported CMake and Catch2 first. Fails if they are absent and cannot be downloaded.
use_backports() {
  [[ -d $backports_dir/usr/include/nlohmann ]] || unpack_backports || return 1
  # It needs the shared libraries of Debian 12's own CMake.
  if "$backports_dir/usr/bin/cmake" --version &>/dev/null; then
    export PATH=$backports_dir/usr/bin:$PATH
  fi
  export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$backports_dir/usr
}
