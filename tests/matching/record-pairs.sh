#!/bin/bash
# Records tests/fixtures/matching from the programs whose tools the test suite does not require.
# Needs valgrind, rustc, ocamlopt, php with Xdebug, and pyprof2calltree.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
fixtures=$here/../fixtures/matching
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$fixtures"

# variant SIDE FILE: copies the program, with that side's lines, into the current folder.
variant() {
  if [ "$1" = before ]; then
    sed -E '/^ *(\(\*|\/\/|#) After: /d' "$here/programs/$2"
  else
    sed -E '/(\(\*|\/\/|#) Before( \*\))?$/d; s/\(\* After: (.*) \*\)$/\1/; s/(\/\/|#) After: //' \
      "$here/programs/$2"
  fi > "$2"
}

# keep NAME SIDE: stores the profile "out" without the temporary folder's name.
keep() {
  sed "s|$work|/build|g" out | gzip -9n > "$fixtures/$1.$2.gz"
}

callgrind() {
  valgrind -q --tool=callgrind --callgrind-out-file=out "$@" > /dev/null
}

for side in before after; do
  mkdir "$work/$side"
  cd "$work/$side"

  cp "$here/programs/stock.rs" .
  flags=(-O -g -A unexpected_cfgs)
  [ "$side" = after ] && flags+=(--cfg changed)
  rustc "${flags[@]}" -C metadata="$side" stock.rs -o legacy
  rustc "${flags[@]}" -C metadata="$side" -C symbol-mangling-version=v0 stock.rs -o v0
  for scheme in legacy v0; do
    callgrind --demangle=no --dump-line=no "./$scheme"
    keep "rust-$scheme" "$side"
  done

  variant "$side" jobs.ml
  ocamlopt -g -w -a jobs.ml -o jobs
  callgrind --dump-line=no ./jobs
  keep ocaml "$side"

  variant "$side" tags.php
  php -d xdebug.mode=profile -d xdebug.output_dir=. -d xdebug.profiler_output_name=out \
    -d xdebug.use_compression=0 tags.php
  keep php "$side"

  variant "$side" words.py
  python3 -m cProfile -o stats "$PWD/words.py" > /dev/null
  pyprof2calltree -i stats -o out 2> /dev/null
  keep python "$side"
done
