#!/bin/sh
# `boj bundle` on this workspace, from any folder.
BOJ_WORKSPACE=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd -P) || exit 2
export BOJ_WORKSPACE
exec cargo run --quiet --manifest-path "$BOJ_WORKSPACE/scripts/boj/Cargo.toml" -- bundle "$@"
