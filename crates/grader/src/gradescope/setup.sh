#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Grading then needs no network.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source
rust=@RUST@
export HOME=${HOME:-/root}
chmod 700 "$source"
cd /

if ! { command -v cc && command -v curl && [[ -d /usr/share/zoneinfo ]]; } >/dev/null; then
    if command -v apt-get >/dev/null; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl gcc libc6-dev tzdata
    else
        dnf install -y gcc tzdata
    fi
fi

# The version that the course was exported with, so that grades are the same here.
if [[ $(rustc --version 2>/dev/null) != "rustc $rust "* ]]; then
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
        sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$rust"
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
fi
ln -sfn "$(rustc --print sysroot)" "$source/rust"

# Two compilers at once may not fit in a small container.
export CARGO_BUILD_JOBS=1
if [[ -d $source/checkout ]]; then
    cargo build --release --locked --manifest-path "$source/checkout/Cargo.toml" --target-dir "$source/checkout/target"
    install -D "$source/checkout/target/release/grader" "$source/program/grader"
    rm -rf "$source/checkout"
fi
chmod +x "$source"/program/*
# The cache knows the program by its time, of which an image keeps only whole seconds.
touch -d 2000-01-01 "$source"/program/*

# The machine that grades may offer either level of isolation.
for level in landlock jail; do
    GRADER_ISOLATION=$level bash "$source/run_autograder" prepare
done
