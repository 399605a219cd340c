# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the root of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Packages go by their names in Debian and Ubuntu.
build_packages=(gcc libc6-dev cmake ninja-build pkg-config glslang-tools spirv-tools spirv-cross libvulkan-dev
    libvulkan1 mesa-vulkan-drivers libgl-dev libegl-dev libegl-mesa0 libgl1-mesa-dri libyaml-dev libpng-dev libtiff-dev
    zlib1g-dev libassimp-dev libstb-dev g++ libglfw3-dev libimgui-dev libglx-mesa0)
# shellcheck disable=SC2034
test_packages=(libcmocka-dev libtinyexr-dev vulkan-validationlayers xvfb xauth xdotool libx11-dev ffmpeg python3 clang xz-utils locales)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

# Installs those that are missing of the packages that the build needs, and of the ones named.
install_packages() {
    local package missing=()
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing will be installed. Install your system's equivalents of:"
        echo "  ${build_packages[*]} $*"
        echo "docs/building.md says what each is for. Trying the build with what is here."
        return
    fi
    for package in "${build_packages[@]}" "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}"
    # One stale source makes the update fail, though the packages may well be found in the others.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

processors() {
    getconf _NPROCESSORS_ONLN
}

# build PRESET [configure option...]
build() {
    cmake --preset "$@"
    cmake --build --preset "$1"
}
