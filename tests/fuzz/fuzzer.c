/* libFuzzer's way in. FUZZ_TARGET names the target. */
#include "promise.h"
#include "targets.h"

#include "support/random.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t room);

/* OpenVDB does not free the node that it was reading when it finds a tree corrupt. */
const char *__lsan_default_suppressions(void);  /* NOLINT(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void) { /* NOLINT(bugprone-reserved-identifier) */
    return "leak:readTopology\n";
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    const fuzz_target *target = name ? fuzz_find_target(name) : NULL;
    promise(target != NULL, "FUZZ_TARGET names a target", name ? name : "it is not set");
    target->run(input, size);
    return 0;
}

/* A VDB is nearly all zeros, in tables that must not move. So most changes to a large input are
 * made in place, near a byte that is not zero. */
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t room, unsigned seed) {
    enum { LARGE = 4096, WINDOW = 16, MOST_TRIES = 2000 };
    uint64_t state = seed;
    if (size < LARGE || random_below(&state, 8) == 0) {
        return LLVMFuzzerMutate(input, size, room);
    }
    size_t start = 0;
    for (int i = 0; i < MOST_TRIES && (i == 0 || input[start + WINDOW / 2] == 0); i++) {
        start = (size_t)random_below(&state, (int)size - WINDOW + 1);
    }
    LLVMFuzzerMutate(input + start, WINDOW, WINDOW);
    return size;
}
