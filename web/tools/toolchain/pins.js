// The version of every tool that does not come from npm.

export const EMSCRIPTEN = '4.0.9';
/** A later major version may have changed the link settings that the two modules use. */
export const FIRST_UNKNOWN_EMSCRIPTEN = '5';
export const BINARYEN = '121';
export const OLDEST_CMAKE = '3.21';
export const CONDA_BUILD_TOOLS = ['cmake>=3.21,<5', 'ninja'];
export const CONDA_COMPILER = ['gcc=14', 'gxx=14', 'binutils'];

export const CCACHE = '4.14';

export const CLANG_TOOLS = '22.1.0';
/** The formatter's logic lives in this library, which the tools' own package does not pin. */
export const CLANG_LIBRARY = 'libclang-cpp22.1=22.1.8';

export const MICROMAMBA = '2.9.0';
/** @type {Record<string, { subdir: string, sha256: string }>} */
export const MICROMAMBA_BUILDS = {
  'linux-x64': { subdir: 'linux-64', sha256: '8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd' },
  'linux-arm64': {
    subdir: 'linux-aarch64',
    sha256: 'e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f',
  },
};

export const SDL2 = {
  name: 'sdl2-2.32.4',
  path: 'pool/main/libs/libsdl2/libsdl2_2.32.4+dfsg.orig.tar.gz',
  sha256: 'd364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277',
};

export const BOX2D = {
  name: 'box2d-2.4.1',
  path: 'pool/main/b/box2d/box2d_2.4.1.orig.tar.gz',
  sha256: 'd6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2',
};
