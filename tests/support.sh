# Shared by the shell tests. They work in a scratch folder, and $root is the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# refused WORDS COMMAND...: the command must fail, say WORDS, and print no result.
refused() {
    local words=$1
    shift
    if "$@" > refused.out 2> refused.err; then fail "accepted: $*"; fi
    grep -qF -- "$words" refused.err || fail "expected '$words' from $*, got: $(cat refused.err)"
    [[ ! -s refused.out ]] || fail "a partial result from: $*"
}

# same_results A B: two run folders hold the same bytes, checkpoints apart.
same_results() {
    diff -r --brief --exclude=checkpoints --exclude='*.partial' "$1" "$2" || fail "$1 and $2 differ"
}
