#include "targets.h"

#include <string.h>

static const fuzz_target TARGETS[] = {
    {"nanovdb", fuzz_nanovdb}, {"openvdb", fuzz_openvdb}, {"raw", fuzz_raw},
    {"sheet", fuzz_sheet},     {"nubis", fuzz_nubis},     {"map", fuzz_map},
    {"scene", fuzz_scene},     {"tables", fuzz_tables},   {"weather", fuzz_weather},
    {"metar", fuzz_metar},
};

const fuzz_target *fuzz_find_target(const char *name) {
    for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++) {
        if (strcmp(TARGETS[i].name, name) == 0) {
            return &TARGETS[i];
        }
    }
    return NULL;
}
