# Sourced by the scripts that play the real game: builds it, and starts a private X server.
# It leaves $game, an empty folder in $work, and `open_game ARGUMENTS`.

. scripts/packages.sh
need_packages $PLAY_PACKAGES $TEST_PACKAGES
cargo build --locked
game=$(realpath "${CARGO_TARGET_DIR:-target}/debug/dead-reckoning")
work=$(mktemp -d)
trap 'kill $(cat "$work/pids") 2>/dev/null || true; rm -rf "$work"' EXIT

export HOME="$work" XDG_DATA_HOME="$work" XDG_CONFIG_HOME="$work" XDG_RUNTIME_DIR="$work"
Xvfb -displayfd 3 -screen 0 1280x830x24 -noreset -nolisten tcp 3>"$work/display" 2>/dev/null &
echo $! >"$work/pids"
until [ -s "$work/display" ]; do sleep 0.2; done
DISPLAY=":$(cat "$work/display")"
export DISPLAY WINIT_X11_SCALE_FACTOR=1

open_game() {
    (cd "$work" && exec ${confine:-} "$game" "$@") &
    pid=$!
    echo $pid >>"$work/pids"
    xdotool search --sync --onlyvisible --name Reckoning windowfocus
    sleep 3
}
