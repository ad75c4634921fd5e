# shellcheck shell=sh
# The Debian packages that each job needs, and how to install those that are missing.
# shellcheck disable=SC2034 # The scripts that source this file use the lists.

BUILD_PACKAGES="build-essential meson ninja-build pkgconf gettext libglib2.0-dev libxml2-utils
  zlib1g-dev liblzma-dev libzstd-dev libiberty-dev libcairo2-dev libpango1.0-dev
  libdw-dev libyajl-dev libprotobuf-c-dev protobuf-c-compiler
  libgtk-4-dev libadwaita-1-dev libgtksourceview-5-dev"
RUN_PACKAGES="graphviz binutils git valgrind universal-ctags adwaita-icon-theme librsvg2-common
  fonts-cantarell fonts-dejavu-core shared-mime-info"
TEST_PACKAGES="xvfb openbox xdotool xclip x11-utils dbus-daemon at-spi2-core python3-pytest python3-gi
  python3-pil gir1.2-gtk-4.0 linux-perf xz-utils zstd locales appstream desktop-file-utils
  time clang llvm cmark-gfm groff-base bash-completion cmake flatpak flatpak-builder flatpak-xdg-utils rustc"
LINT_PACKAGES="clang-format clang-tidy shellcheck pyflakes3 mypy"

is_installed() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | sort | head -n 1)" = installed ]
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "There is no sudo here. Run this as root, then try again: $*" >&2
    return 1
  fi
}

# Each argument is a list of packages.
install_packages() {
  # shellcheck disable=SC2048,SC2086 # The lists are meant to be split.
  set -- $*
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system. Deltagrind needs what Debian calls: $*" | fold -s >&2
    return 0
  fi
  for package; do
    shift
    is_installed "$package" || set -- "$@" "$package"
  done
  [ $# -gt 0 ] || return 0
  echo "Installing the missing Debian packages: $*" | fold -s >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "$@" >&2 </dev/null
}
