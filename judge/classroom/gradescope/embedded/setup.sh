#!/usr/bin/env bash
# Gradescope runs this once, when it builds the autograder's image.
set -euo pipefail

export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends g++ python3 default-jdk-headless patchelf MORE_PACKAGES

# The judge was built for another system, so it runs on the libraries that came with it.
judge=/autograder/source/judge
chmod +x "$judge"/bin/judge "$judge"/libexec/judge/* "$judge"/lib/*
loaders=("$judge"/lib/ld-*)
patchelf --set-interpreter "${loaders[0]}" "$judge/bin/judge"
patchelf --force-rpath --set-rpath "$judge/lib" "$judge/bin/judge"
"$judge/bin/judge" --version
