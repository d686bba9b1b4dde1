#!/bin/sh
# `boj judge` on this workspace, from any folder.
script=$(readlink -f -- "$0" 2>/dev/null) || script=$0
BOJ_WORKSPACE=$(CDPATH='' cd -- "$(dirname -- "$script")/.." && pwd -P) || exit 2
export BOJ_WORKSPACE
exec cargo run --quiet --config 'term.progress.when="always"' --config term.progress.width=72 \
  --profile tool --manifest-path "$BOJ_WORKSPACE/scripts/boj/Cargo.toml" -- judge "$@"
