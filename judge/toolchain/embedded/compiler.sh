#!/bin/sh
# Stands first on a build command's PATH, under the names of the C and C++ compilers, and gives the
# real one the judge's flags after the Makefile's. The lists in its variables are quoted for a shell.
# shellcheck disable=SC2153
name=${0##*/}
PATH=${PATH#"${0%/*}":}
links=yes
has_input=
for word; do
  shift
  if [ -n "$JUDGE_SETS_WARNINGS" ]; then
    case $word in
      -W[alp],*) ;;
      -W* | --no-warnings | -pedantic* | -flto* | -fdiagnostics-* | -fmessage-length*) continue ;;
      -isystem*) word=-I${word#-isystem} ;;
    esac
  fi
  case $word in
    -c | -S | -E | -M | -MM | -fsyntax-only | -shared | -r) links= ;;
    -static | -s | -Werror*) [ -z "$JUDGE_CHECKED" ] || continue ;;
    -w | -Wno-*) [ -z "$JUDGE_WARNS" ] || continue ;;
    -*) ;;
    *) has_input=yes ;;
  esac
  set -- "$@" "$word"
done
[ -n "$has_input" ] || exec "$name" "$@"
case $name in
  *++*) eval "set -- \"\$@\" $JUDGE_CXXFLAGS" ;;
  *) eval "set -- \"\$@\" $JUDGE_CFLAGS" ;;
esac
[ -z "$links" ] || [ -z "$JUDGE_LDFLAGS" ] || eval "set -- \"\$@\" -x none $JUDGE_LDFLAGS"
# The Makefile may send the compiler's messages elsewhere.
if [ -n "$JUDGE_WARNS" ] && { true >&9; } 2>/dev/null; then exec 2>&9; fi
[ -z "$JUDGE_SETS_WARNINGS" ] || echo "$JUDGE_SETS_WARNINGS" >&2
exec "$name" "$@"
