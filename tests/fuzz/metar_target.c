/* Whatever is read must also become weather, alone and in a region. */
#include "contexts.h"
#include "promise.h"
#include "targets.h"

#include <cumulus/io.h>

#include <string.h>

static void require_weather(const cumulus_metar *metar, bool is_in_region) {
    cumulus_context *context = context_that_idles();
    cumulus_weather_desc desc;
    cumulus_weather_desc_init(&desc, sizeof desc);
    desc.preset = CUMULUS_PRESET_CLEAR;
    desc.resolution = 64;
    cumulus_weather *weather = NULL;
    promise(cumulus_weather_create(context, &desc, &weather) == CUMULUS_OK, "there is weather",
            cumulus_context_error(context));
    cumulus_io_error error = {""};
    const double field[3] = {0.0, 9000.0, 0.0};
    cumulus_region *region = NULL;
    promise(cumulus_metar_apply(context, weather, NULL, metar, field, 0.0, &error) == CUMULUS_OK,
            "a report that is read can be applied", error.message);
    promise(!is_in_region ||
                (cumulus_region_create(context, weather, NULL, &region, &error) == CUMULUS_OK &&
                 cumulus_region_set_report(region, metar, field, 0.0, &error) == CUMULUS_OK &&
                 cumulus_region_update(region, 0.0, field, &error) == CUMULUS_OK),
            "a report that is read can be blended", error.message);
    cumulus_region_destroy(region);
    cumulus_weather_destroy(weather);
}

bool fuzz_metar(const uint8_t *input, size_t size) {
    char *text = calloc(size + 1, 1);
    promise(text != NULL, "there is memory", "for the text");
    memcpy(text, input, size);
    cumulus_metar metar;
    cumulus_metar_init(&metar, sizeof metar);
    cumulus_io_error error = {""};
    const bool is_taken = cumulus_metar_parse(text, &metar, &error) == CUMULUS_OK;
    free(text);
    if (is_taken) {
        /* Painting a region takes far longer than the rest, so only some inputs do it. */
        require_weather(&metar, size % 8 == 0);
    } else {
        promise(error.message[0] != '\0', "a refusal has a message", "it is empty");
        promise(metar.station[0] == '\0', "a refusal changes nothing", error.message);
    }
    return is_taken;
}
