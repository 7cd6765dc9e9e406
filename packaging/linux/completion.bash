# Bash completion for retrotex. Commands, options and their choices are read from the program's own help.

_retrotex_verbs() {
  "$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'
}

# Each option of a command on one line, such as "--quality Q  How hard it works: fast, normal, best".
_retrotex_options() {
  "$1" "$2" --help 2>/dev/null | sed -z 's/\n   \+/ /g' | sed -n 's/^  \(-., \)\?--/--/p'
}

# Where this offers nothing, bash completes file names.
_retrotex() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 offers=
  if ((COMP_CWORD == 1)); then
    offers="$(_retrotex_verbs "$program") --help --version"
  elif [[ $word == -* ]]; then
    offers=$(_retrotex_options "$program" "${COMP_WORDS[1]}" | cut -d ' ' -f 1)
  elif [[ $previous =~ ^--[a-z-]+$ ]]; then
    offers=$(_retrotex_options "$program" "${COMP_WORDS[1]}" |
      sed -n "s/^$previous [A-Z].*: \(\([a-z0-9-]\+, \)\+[a-z0-9-]\+\)\$/\1/p" | tr -d ,)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}

complete -o default -F _retrotex retrotex
