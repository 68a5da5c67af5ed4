# Sourced by the other scripts: the system packages that the game needs, by their Debian names.

PLAY_PACKAGES="g++ pkg-config libasound2-dev libvulkan1 mesa-vulkan-drivers libx11-xcb1 libxkbcommon-x11-0
    libxcursor1 libxi6 libxrandr2"
TEST_PACKAGES="xvfb xdotool xclip imagemagick pulseaudio"

# Installs those of the named packages that are missing, saying which first.
# Where there is no apt, it only names them.
need_packages() {
    if ! command -v cargo >/dev/null; then
        echo "Rust is not installed. Get it from https://rustup.rs and try again." >&2
        return 1
    fi
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [ "$(uname)" = Linux ]; then
            echo "This needs your system's versions of these Debian packages: $*" >&2
        fi
        return 0
    fi
    missing=""
    for package in "$@"; do
        if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$'; then
            missing="$missing $package"
        fi
    done
    [ -n "$missing" ] || return 0
    echo "Installing the missing system packages:$missing" >&2
    as_root=""
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    $as_root apt-get update -qq >&2 || echo "Could not refresh the package lists; trying anyway." >&2
    if ! $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2; then
        echo "Could not install them. As root, run: apt-get install$missing" >&2
        return 1
    fi
}
