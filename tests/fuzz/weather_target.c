/* The checksum would stop nearly every change, so the input is sealed before it is imported. */
#include "contexts.h"
#include "promise.h"
#include "targets.h"

#include "support/state_bytes.h"

#include <string.h>

enum { MOST_STATE_BYTES = 1 << 14 };

typedef struct state {
    size_t size;
    uint8_t bytes[MOST_STATE_BYTES];
} state;

static void require_ok(cumulus_result result, const char *what) {
    promise(result == CUMULUS_OK, what, cumulus_context_error(context_that_idles()));
}

static void export_state(const cumulus_weather *weather, state *into) {
    into->size = cumulus_weather_export_size(weather);
    require_ok(cumulus_weather_export(weather, into->bytes, sizeof into->bytes),
               "weather can be exported");
}

static void require_state(const cumulus_weather *weather, const state *wanted, const char *what) {
    state found;
    export_state(weather, &found);
    promise(found.size == wanted->size && memcmp(found.bytes, wanted->bytes, found.size) == 0, what,
            "the state differs");
}

bool fuzz_weather(const uint8_t *input, size_t size) {
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.preset = CUMULUS_PRESET_OVERCAST;
    desc.resolution = 64;
    cumulus_weather *weather = NULL;
    require_ok(cumulus_weather_create(context_that_idles(), &desc, &weather), "there is weather");
    state known;
    export_state(weather, &known);

    uint8_t *bytes = malloc(size > 0 ? size : 1);
    promise(bytes != NULL, "there is memory", "for the state");
    memcpy(bytes, input, size);
    if (size >= STATE_HEADER_SIZE) {
        state_bytes_seal(bytes, size);
    }
    const bool is_taken = cumulus_weather_import(weather, bytes, size) == CUMULUS_OK;
    free(bytes);
    if (is_taken) {
        export_state(weather, &known);
        require_ok(cumulus_weather_import(weather, known.bytes, known.size),
                   "an export can be imported");
        require_state(weather, &known, "an import gives what was exported");
        require_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_OVERCAST, 1.0),
                   "imported weather can change");
    } else {
        require_state(weather, &known, "a refusal changes nothing");
    }
    cumulus_weather_destroy(weather);
    return is_taken;
}
