#include "weather/state_bytes.h"

#include "core/hash.h"

#include <string.h>

// A later version appends to the fields of a record. Those that a shorter record lacks keep the
// values that the reader starts with.
enum { STATE_VERSION = 1 };

// The header is the same in every version. The weather's record follows it, then one for each
// placed storm, and then one for each stage. A record is its length in 4 bytes, and then its
// fields.
enum { VERSION_AT = 8, SIZE_AT = 12, CHECKSUM_AT = 16, HEADER_SIZE = 24, LENGTH_SIZE = 4 };

static const char SIGNATURE[VERSION_AT] = {'c', 'u', 'm', 'u', 'l', 'S', 'K', 'Y'};

// A run of uint32_t or of double, in a struct.
typedef struct field_run {
    size_t offset, size, count;
} field_run;

typedef struct record_format {
    const field_run *runs;
    size_t run_count;
    size_t first_length; // in version 1
} record_format;

#define RUN(type, first, element, count) \
    { offsetof(type, first), sizeof(element), count }

static const field_run WEATHER_RUNS[] = {
    RUN(cml_weather_state, seed, uint32_t, 1),
    RUN(cml_weather_state, is_on_globe, uint32_t, 1),
    RUN(cml_weather_state, evolution, double, 1),
    RUN(cml_weather_state, variety, double, 1),
    RUN(cml_weather_state, latitude, double, 1),
    RUN(cml_weather_state, longitude, double, 1),
    RUN(cml_weather_state, freezing_level, double, 1),
    RUN(cml_weather_state, storms.count, uint32_t, 1),
};
static const field_run STORM_RUNS[] = {RUN(cml_storm, seed, uint32_t, 1),
                                       RUN(cml_storm, foot, double, 15)};
_Static_assert(offsetof(cml_storm, foot) + 15 * sizeof(double) == sizeof(cml_storm),
               "every field of a storm is stored");
// The public struct's own order, which never changes.
static const field_run STAGE_RUNS[] = {
    RUN(cumulus_layer_stage, type, uint32_t, 3),
    RUN(cumulus_layer_stage, until, double, 45),
};
_Static_assert(offsetof(cumulus_layer_stage, until) + 45 * sizeof(double) ==
                   sizeof(cumulus_layer_stage),
               "every field of a stage is stored");

static const record_format WEATHER = {WEATHER_RUNS, CML_COUNT(WEATHER_RUNS), 52};
static const record_format STORM = {STORM_RUNS, CML_COUNT(STORM_RUNS), 124};
static const record_format STAGE = {STAGE_RUNS, CML_COUNT(STAGE_RUNS), 372};

// Numbers are little-endian, whatever the machine.
static void put(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static uint64_t take(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static uint64_t load(const char *field, size_t size) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(size == sizeof narrow ? (void *)&narrow : (void *)&wide, field, size);
    return wide | narrow;
}

static void store(char *field, size_t size, uint64_t value) {
    const uint32_t narrow = (uint32_t)value;
    memcpy(field, size == sizeof narrow ? (const void *)&narrow : (const void *)&value, size);
}

static size_t length_of(const record_format *format) {
    size_t length = 0;
    for (size_t i = 0; i < format->run_count; i++) {
        length += format->runs[i].size * format->runs[i].count;
    }
    return length;
}

// Returns the byte after it.
static uint8_t *write_record(const record_format *format, const void *values, uint8_t *bytes) {
    put(bytes, LENGTH_SIZE, length_of(format));
    bytes += LENGTH_SIZE;
    for (const field_run *run = format->runs; run < format->runs + format->run_count; run++) {
        for (size_t i = 0; i < run->count; i++, bytes += run->size) {
            put(bytes, run->size,
                load((const char *)values + run->offset + i * run->size, run->size));
        }
    }
    return bytes;
}

// Returns the byte after it, or NULL if its length is wrong.
static const uint8_t *read_record(const record_format *format, const uint8_t *bytes,
                                  const uint8_t *end, void *values) {
    if (end - bytes < LENGTH_SIZE) {
        return NULL;
    }
    const size_t length = (size_t)take(bytes, LENGTH_SIZE);
    bytes += LENGTH_SIZE;
    if (length < format->first_length || length > length_of(format) ||
        length > (size_t)(end - bytes)) {
        return NULL;
    }
    end = bytes + length;
    for (const field_run *run = format->runs; run < format->runs + format->run_count; run++) {
        for (size_t i = 0; i < run->count && (size_t)(end - bytes) >= run->size; i++) {
            store((char *)values + run->offset + i * run->size, run->size, take(bytes, run->size));
            bytes += run->size;
        }
    }
    return end;
}

// Of all the bytes but its own.
static uint64_t checksum_of(const uint8_t *bytes, size_t size) {
    return cml_hash(cml_hash(CML_HASH_START, bytes, CHECKSUM_AT), bytes + HEADER_SIZE,
                    size - HEADER_SIZE);
}

size_t cml_state_bytes_size(const cml_weather_state *state) {
    return HEADER_SIZE + LENGTH_SIZE + length_of(&WEATHER) +
           (size_t)state->storms.count * (LENGTH_SIZE + length_of(&STORM)) +
           (size_t)state->timeline.count * (LENGTH_SIZE + length_of(&STAGE));
}

void cml_state_bytes_write(const cml_weather_state *state, uint8_t *bytes) {
    const size_t size = cml_state_bytes_size(state);
    memcpy(bytes, SIGNATURE, sizeof SIGNATURE);
    put(bytes + VERSION_AT, sizeof(uint32_t), STATE_VERSION);
    put(bytes + SIZE_AT, sizeof(uint32_t), size);
    uint8_t *next = write_record(&WEATHER, state, bytes + HEADER_SIZE);
    for (int i = 0; i < state->storms.count; i++) {
        next = write_record(&STORM, &state->storms.all[i], next);
    }
    for (int i = 0; i < state->timeline.count; i++) {
        next = write_record(&STAGE, &state->timeline.stages[i], next);
    }
    put(bytes + CHECKSUM_AT, sizeof(uint64_t), checksum_of(bytes, size));
}

// The checks that apply to every version. Returns NULL if they pass.
static const char *fault_in_header(const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE) {
        return "are damaged: they are truncated";
    }
    if (memcmp(bytes, SIGNATURE, sizeof SIGNATURE) != 0) {
        return "did not come from cumulus_weather_export";
    }
    const uint64_t written = take(bytes + SIZE_AT, sizeof(uint32_t));
    if (size != written) {
        return size < written ? "are damaged: they are truncated"
                              : "are damaged: they are longer than what was exported";
    }
    if (checksum_of(bytes, size) != take(bytes + CHECKSUM_AT, sizeof(uint64_t))) {
        return "are damaged: their checksum does not match";
    }
    return take(bytes + VERSION_AT, sizeof(uint32_t)) ? NULL : "are damaged: their version is 0";
}

static const char *fault_in_records(const uint8_t *bytes, size_t size, cml_weather_state *state) {
    const uint8_t *end = bytes + size;
    const uint8_t *next = read_record(&WEATHER, bytes + HEADER_SIZE, end, state);
    if (state->storms.count < 0 || state->storms.count > CUMULUS_MAX_STORMS) {
        return "are damaged: they hold more storms than a weather has";
    }
    for (int i = 0; next && i < state->storms.count; i++) {
        next = read_record(&STORM, next, end, &state->storms.all[i]);
    }
    cml_timeline *timeline = &state->timeline;
    for (timeline->count = 0; next && next < end; timeline->count++) {
        if (timeline->count == CUMULUS_MAX_STAGES) {
            return "are damaged: they hold more stages than a weather has";
        }
        cumulus_layer_stage *stage = &timeline->stages[timeline->count];
        *stage = (cumulus_layer_stage){.struct_size = sizeof *stage};
        next = read_record(&STAGE, next, end, stage);
    }
    return next ? NULL : "are damaged: a record is not of its version's length";
}

cumulus_result cml_state_bytes_read(cml_hooks *hooks, const uint8_t *bytes, size_t size,
                                    cml_weather_state *state) {
    const char *fault = fault_in_header(bytes, size);
    const uint64_t version = fault ? 0 : take(bytes + VERSION_AT, sizeof(uint32_t));
    if (version > STATE_VERSION) {
        return CML_FAIL(hooks, CUMULUS_ERROR_UNSUPPORTED,
                        "the weather's state is of version %u, which takes a later release; this "
                        "one has version %d",
                        (unsigned)version, STATE_VERSION);
    }
    fault = fault ? fault : fault_in_records(bytes, size, state);
    if (fault) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the %llu bytes of weather %s",
                        (unsigned long long)size, fault);
    }
    return CUMULUS_OK;
}
