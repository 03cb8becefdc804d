# shellcheck shell=bash
# Sourced by the other scripts: installs the pinned toolchain once and puts it on PATH.
# AGOGIC_TOOLS names the folder that holds it (default: .tools in the checkout).

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export AGOGIC_TOOLS=${AGOGIC_TOOLS:-$root/.tools}

# install_environment MANIFEST NAME: creates $AGOGIC_TOOLS/NAME unless it already matches MANIFEST.
install_environment() {
  local manifest=$1 prefix=$AGOGIC_TOOLS/$2 manager
  cmp -s "$manifest" "$prefix/manifest.yml" && return
  if ! manager=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "Agogic installs its toolchain with micromamba (or mamba or conda), and found none." >&2
    echo "Get it from https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
    return 1
  fi
  echo "Installing $2 from $(basename "$manifest") ..." >&2
  rm -rf "$prefix"
  local wanted=$AGOGIC_TOOLS/$2.yml
  if [[ $(uname -sm) == "Linux x86_64" ]]; then cat "$manifest"; else grep -v _linux-64 "$manifest"; fi >"$wanted"
  "$manager" env create --yes --quiet --prefix "$prefix" --file "$wanted" >&2 || return
  cp "$manifest" "$prefix/manifest.yml"
}

# Libraries that are compiled from source come from Debian's archive where apt can reach it.
# Elsewhere CMake fetches upstream's tags. CMake checks the hashes (src/dependencies.cmake).
download_debian_sources() {
  local sources=$AGOGIC_TOOLS/sources keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror
  [[ -d $sources || ! -f $keyring ]] && return
  # shellcheck disable=SC2016 # apt expands the field itself
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') || return 0
  local work=$sources.partial
  mkdir -p "$work/lists/partial"
  echo "deb-src [trusted=yes] $mirror trixie main" >"$work/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
  (cd "$work" && "${apt[@]}" update && "${apt[@]}" source --download-only imgui pugixml zlib) >&2 || return
  mkdir "$sources" && mv "$work"/*.orig.tar.?z "$sources" && rm -rf "$work"
}

# A package's licence stays in the package cache, which may be emptied later; the notices need a copy.
keep_licences() {
  local prefix=$AGOGIC_TOOLS/toolchain package folder
  [[ -d $prefix/licences ]] && return
  mkdir -p "$prefix/licences.partial"
  for package in eigen libboost-headers nlohmann_json cli11 emscripten font-ttf-ibm-plex-sans; do
    folder=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$prefix/conda-meta/$package"-[0-9]*.json)
    cat "$folder"/info/licenses/* >"$prefix/licences.partial/$package" || return
  done
  mv "$prefix/licences.partial" "$prefix/licences"
}

mkdir -p "$AGOGIC_TOOLS"
install_environment "$root/environment.yml" toolchain || exit
keep_licences || exit
download_debian_sources || exit

export AGOGIC_PREFIX=$AGOGIC_TOOLS/toolchain
export PATH=$AGOGIC_PREFIX/bin:$PATH
export CCACHE_DIR=$AGOGIC_TOOLS/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

jobs=${AGOGIC_JOBS:-$(getconf _NPROCESSORS_ONLN)}

configure() {
  [[ -f $root/build/$1/build.ninja ]] || cmake -S "$root" --preset "$1" --log-level=WARNING >&2
}

# build PRESET [TARGET...]: configures build/PRESET if need be, and builds it.
build() {
  local preset=$1
  shift
  configure "$preset" && cmake --build "$root/build/$preset" --parallel "${AGOGIC_JOBS:-$jobs}" ${1:+--target "$@"} >&2
}

install_node_packages() {
  cmp -s "$root/package-lock.json" "$root/node_modules/.installed" && return
  (cd "$root" && npm ci --no-audit --no-fund >&2 && cp package-lock.json node_modules/.installed)
}

# The browser for tests: AGOGIC_CHROMIUM, or the one on PATH, or Debian's.
install_chromium() {
  [[ -n ${AGOGIC_CHROMIUM:-} ]] || command -v chromium >/dev/null && return
  if [[ $EUID != 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium. Install it (on Debian: sudo apt-get install chromium)," >&2
    echo "or set AGOGIC_CHROMIUM to the path of Chrome or Chromium." >&2
    return 1
  fi
  apt-get -qq update && DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends chromium >&2
}
