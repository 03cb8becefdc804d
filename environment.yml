# The toolchain and header-only libraries. scripts/toolchain.sh installs them under .tools/.
channels: [conda-forge, nodefaults]
dependencies:
  - emscripten=3.1.58 # the 4.0.9 package ships a Binaryen too old for it
  - binaryen=117
  - clangxx=19.1.7
  - clang-tools=19.1.7
  - compiler-rt=19.1.7
  - libstdcxx-devel_linux-64=14
  - libgcc-devel_linux-64=14 # clang takes the C++ library of the newest one that it finds
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - nodejs=22
  - python=3.12
  - eigen=5.0.1 # 3.4 does not compile with WASM SIMD
  - doctest=2.5.2
  - nlohmann_json=3.12.0
  - cli11=2.7.2
  - libboost-headers=1.91.0
  - font-ttf-ibm-plex-sans=1.1.0
  - ruff
  - mypy
