// Every game downloads this layer, so what runs once for a chunk, or seldom, is compiled for size.
#pragma once

#ifdef __clang__
#define STOA_SMALL __attribute__((minsize, noinline))
#else
#define STOA_SMALL
#endif
