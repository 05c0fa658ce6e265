/* Keeps llvmpipe's disk cache useful. Compiling takes most of a test's time when that cache misses.
 *
 * llvmpipe compiles a kernel once for each combination of texture formats and kinds of size that it
 * meets. Mesa 22 looks such a variant up by a hash of the program's IR, but compiling one changes
 * that IR. So after a miss, the program's other variants are filed under keys that the next run
 * does not ask for, and a program with N variants needs N runs before all of them hit. Linking the
 * program again restores its IR. */
#ifndef TESTS_SHADER_CACHE_H
#define TESTS_SHADER_CACHE_H

/* Call it between calls to the library. If this thread may have compiled a kernel since the last
 * time, it links the library's kernels in the current GL context again. */
void shader_cache_sync(void);

#endif
