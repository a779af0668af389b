#!/bin/sh
# precompile.sh RESULT COMPILER FLAGS...: precompiles headers.hpp, with the plug-in if that works.
result=$1
compiler=$2
shift 2
mkdir -p "$(dirname "$result")"
env -u SUNPRO_DEPENDENCIES "$compiler" -shared -fPIC finish_templates.cc -o plugin.so &&
  "$compiler" "$@" -fplugin=./plugin.so -x c++-header headers.hpp -o "$result" &&
  exit
exec "$compiler" "$@" -x c++-header headers.hpp -o "$result"
