# Bash completion for deltagrind and deltagrind-cli. Commands, options and most values come from
# --help, so they are always those of the program that is installed.
# shellcheck shell=bash

_deltagrind_help() {
  LC_ALL=C.UTF-8 LANGUAGE=C "$@" --help 2>/dev/null
}

# Also the second half of a range.
_deltagrind_revision() {
  local start='' names name
  [[ $cur == *..* ]] && start=${cur%..*}..
  names=$(git for-each-ref --format='%(refname:short)' 2>/dev/null)
  # compgen -W would expand what is in the names.
  while IFS= read -r name; do
    [[ $name && $start$name == "$cur"* ]] && COMPREPLY+=("$(printf %q "$start$name")")
  done <<<"$names"
}

# Completes the value of the option $1, whose line in --help is $2.
_deltagrind_value() {
  local values choices='=([a-z]+(\|[a-z]+)+) '
  case $1 in
    --format) values=${2#*=FORMAT} ;;
    --revisions) _deltagrind_revision ;;
    --color) values='auto always never' ;;
    --sort) values='self inclusive calls name' ;;
    --tree) values='top-down bottom-up callers callees' ;;
    --columns) values='file object' ;;
    --compute) values='delta ratio wdiff:' ;;
    --normalise) values='none totals per-call:' ;;
    *)
      case $2 in
        *=DIR\ *) _filedir -d ;;
        *=FILE\ * | *=PROFILE\ *) _filedir ;;
        *) [[ $2 =~ $choices ]] && values=${BASH_REMATCH[1]} ;;
      esac
      ;;
  esac
  [[ $values ]] && mapfile -t COMPREPLY < <(compgen -W "${values//[,|]/ }" -- "$cur")
}

_deltagrind() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword split
  _init_completion -s || return
  local command=("${words[0]/#\~/$HOME}") help candidates line

  if [[ $1 == *-cli ]] && ((cword > 1)); then
    command+=("${words[1]}")
  fi
  help=$(_deltagrind_help "${command[@]}")
  line=$(grep -F -e " $prev=" -e "  $prev, --" <<<"$help" | grep -m 1 '^  -[^=]*=')

  if [[ $prev == -* && $line ]]; then
    _deltagrind_value "$prev" "$line"
  elif [[ $cur == -* ]]; then
    candidates=$(sed -En 's/^  (-., )?(--[a-z-]+=?).*/\2/p' <<<"$help")
    mapfile -t COMPREPLY < <(compgen -W "$candidates --help" -- "$cur" | sort -u)
  elif [[ $1 == *-cli ]] && ((cword == 1)); then
    candidates=$(sed -En 's/^  ([a-z]+)  .*/\1/p' <<<"$help")
    mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$cur")
  elif [[ ${command[1]-} == @(compare|bisect) ]]; then
    _deltagrind_revision
  else
    _filedir
  fi
  if [[ ${COMPREPLY[0]-} == *[=:] ]]; then
    compopt -o nospace
  fi
}

complete -F _deltagrind deltagrind deltagrind-cli
