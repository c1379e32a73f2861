# shellcheck shell=bash disable=SC2154 # the build puts _quipu_table before this
# A key of the table is a command, or a command and one of its options. Its value is what may follow:
# FILE, DIR, a list of words, or FLAG for an option that takes no value.

# _quipu_next LINE: the words and options that the table has directly after LINE.
_quipu_next() {
  local key
  for key in "${!_quipu_table[@]}"; do
    [[ $key == "$1 "* ]] || continue
    key=${key#"$1 "}
    printf '%s\n' "${key%% *}"
  done | sort -u
}

# _quipu_offer VALUE TYPED
_quipu_offer() {
  case $1 in
    FILE) compopt -o default 2>/dev/null ;;
    DIR) compopt -o dirnames 2>/dev/null ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2") ;;
  esac
}

_quipu() {
  local line=quipu option='' word typed=${COMP_WORDS[COMP_CWORD]}
  COMPREPLY=()
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    # bash makes three words of --format=csv.
    if [[ $word == = ]]; then
      continue
    elif [[ $option ]]; then
      option=
    elif [[ $word == -* ]]; then
      [[ ${_quipu_table["$line $word"]-FLAG} == FLAG ]] || option=$word
    elif [[ ! ${_quipu_table["$line"]+known} ]]; then
      line+=" $word"
    fi
  done
  if [[ $option ]]; then
    _quipu_offer "${_quipu_table["$line $option"]}" "${typed#=}"
  elif [[ $typed == -* ]]; then
    _quipu_offer "$(_quipu_next "$line")" "$typed"
  else
    _quipu_offer "${_quipu_table["$line"]-$(_quipu_next "$line" | grep -v '^-')}" "$typed"
  fi
}

complete -F _quipu quipu
