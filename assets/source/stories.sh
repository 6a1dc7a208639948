#!/bin/sh
# Compiles every Ink story in the project. Needs npm.
cd "$(dirname "$0")/../.." || exit
for story in assets/*/*.ink tests/stories/*.ink benches/*.ink; do
    npx --yes --package inkjs@2.4.0 inkjs-compiler -o "$story.json" "$story"
done
