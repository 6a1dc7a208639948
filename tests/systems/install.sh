#!/usr/bin/env bash
# Uses the crate from outside, as its users do.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
export CARGO_TARGET_DIR
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")/outside
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# These builds are barely run, and optimising their crates would take most of the time.
unoptimised=(--config 'profile.dev.package."*".opt-level=0')

# The Rust blocks of a page, one after another.
code_of() {
    awk '/^```/ { inside = /^```rust/; next } inside' "$checkout/$1"
}

# Makes a project whose one dependency is given, and whose code is on standard input.
new_game() {
    mkdir -p "$work/game/src"
    cd "$work/game"
    printf '[package]\nname = "game"\nedition = "2024"\n[dependencies]\nproscenium = { %s }\n' "$1" >Cargo.toml
    cat >src/main.rs
}

play_first_game() {
    new_game "$1" < <(code_of README.md | sed 's/\.run()/.headless(true).frames(150).screenshot(Some("shot.png".into())).run()/')
    cargo run --quiet
    cp shot.png "$work/$2.png"
}

cargo package "${unoptimised[@]}" --locked --allow-dirty --package proscenium
package=$(ls -t "$CARGO_TARGET_DIR"/package/proscenium-*.crate | head -1)
size=$(wc -c <"$package")
echo "The package is $size bytes."
((size < 10000000))
mkdir "$work/package"
tar -xzf "$package" -C "$work/package" --strip-components 1

play_first_game "path = '../package'" from-package
new_game "path = '../package'" < <(code_of docs/tutorial.md)
cargo test --quiet
# A repository of its own, since cargo cannot fetch from a shallow clone.
git init --quiet "$work/repository"
git -C "$checkout" archive HEAD | tar -x -C "$work/repository"
git -C "$work/repository" add --all
git -C "$work/repository" -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet -m Copy
play_first_game "git = 'file://$work/repository'" from-git
cmp "$work/from-package.png" "$work/from-git.png"

cargo install "${unoptimised[@]}" --locked --debug --path "$work/package" --example tower --root "$work/installed"
rm -r "$work/package"
mkdir "$work/别处 else"
cd "$work/别处 else"
"$work/installed/bin/tower" verify | grep '"won":true'
"$work/installed/bin/tower" --headless --screenshot title.png
[[ -s title.png ]]
