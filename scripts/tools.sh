# Sourced by the scripts that build the page or a release: finds or installs their tools, and puts them on PATH.

. scripts/packages.sh

WASM=wasm32-unknown-unknown
# This is the oldest Rust that builds the game and has that target in conda-forge.
CONDA_RUST=1.96.0
mkdir -p "${CARGO_TARGET_DIR:-target}/tools"
target=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)
tools=$target/tools
PATH=$tools/bin:$PATH

has_wasm_target() {
    [ -d "$(rustc --print target-libdir --target $WASM)" ]
}

# Where rustup cannot add the target, a Rust that has it is taken from conda-forge.
need_wasm_target() {
    has_wasm_target && return 0
    if [ ! -x "$tools/rust/bin/cargo" ]; then
        rustup target add $WASM && has_wasm_target && return 0
        if ! command -v micromamba >/dev/null; then
            echo "Rust's $WASM target is missing. Install Rust with https://rustup.rs and try again." >&2
            return 1
        fi
        micromamba create -y -q -p "$tools/rust" -c conda-forge \
            "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST"
    fi
    PATH=$tools/rust/bin:$PATH
    # That Rust would look for conda's own linker to build the macros with.
    host=$(rustc --print host-tuple | tr 'a-z-' 'A-Z_')
    export "CARGO_TARGET_${host}_LINKER=cc"
}

# The program must have the very version of the library that is in Cargo.lock.
need_wasm_bindgen() {
    version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
    [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return 0
    cargo install --debug --force --root "$tools" --bin wasm-bindgen "wasm-bindgen-cli@$version"
}

need_cargo_about() {
    version=0.9.3
    [ "$(cargo-about --version 2>/dev/null)" = "cargo-about $version" ] && return 0
    cargo install --locked --debug --force --root "$tools" --features cli "cargo-about@$version"
}

# Installs a package from npm among the tools, each in a folder of its own: need_npm_package NAME VERSION
# It leaves the folder of its files in $npm_package.
need_npm_package() {
    npm_package=$tools/$1-$2/node_modules/$1
    [ -f "$npm_package/package.json" ] && return 0
    command -v npm >/dev/null || need_packages nodejs npm
    npm install --no-save --no-audit --no-fund --ignore-scripts --prefix "$tools/$1-$2" "$1@$2" >&2
}

need_fzstd() {
    need_npm_package fzstd 0.1.1
}
